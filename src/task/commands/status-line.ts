import type { Invocation } from "../../cli/invocation.js";
import { readStdin, writeStdout } from "../../cli/stdio.js";
import { printable } from "../../cli/terminal.js";
import { textAt } from "../../hosts/hooks/tool-table.js";
import { HOOKED_HOSTS, hostNamed } from "../../hosts/registry.js";
import { currentMode } from "../../plan-mode/mode.js";
import { joinLines } from "../../text/lines.js";
import { boundTask, newestOwnTask } from "../binding.js";
import { statusLine } from "../rules/position.js";
import { isOpen } from "../rules/task.js";

const OWN_LINE_MS = 5000;

/** With a `host`, it reads that host's JSON on stdin, and puts the status line that the user had before above its own. */
export async function showStatusLine({ workspace, caller, m }: Invocation, host?: string): Promise<void> {
  const input = host ? await readStdin() : "";
  const ours = async (): Promise<string> => {
    const session = caller.session ?? textAt(JSON.parse(input || "{}"), "session_id");
    return workspace.within({ session }, async (context) => {
      const task = (await boundTask(context)) ?? (await newestOwnTask(context));
      return printable(
        statusLine(task && isOpen(task) ? task : undefined, (await currentMode(context)).mode, m, session),
      );
    });
  };
  // A fault of ours must not cost the user theirs, whose colours pass as they are.
  const lines = await Promise.all([host && usersOwnLine(host, input), ours().catch(() => "")]);
  await writeStdout(joinLines(...lines).replace(/.$/s, "$&\n"));
}

async function usersOwnLine(name: string, input: string): Promise<string> {
  const { paths, globalInstaller } = hostNamed(HOOKED_HOSTS, name);
  const own = (await globalInstaller?.())?.ownStatusLine?.(paths.userFolder(process.env));
  if (!own) return "";
  const { outputAtExit } = await import("../../process/process-output.js");
  return (await outputAtExit("bash", ["-c", own], input, OWN_LINE_MS).catch(String)).trimEnd();
}
