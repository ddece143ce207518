import { resolve } from "node:path";
import type { Untimed } from "../hooks/json-lines.js";
import { outcomeOfExit } from "../hooks/tool-result.js";
import { textAt, valueAt } from "../hooks/tool-table.js";
import { responseDetails, toolCall } from "./tools.js";

// Older versions of Codex keep no item for a command, only the model's calls and the text that it got back.

export interface Call {
  /** As in the transcript, where the shell is `exec_command` and a script is `exec`. */
  name: string;
  id?: string;
  input: unknown;
  cwd?: string;
  at?: string;
}

const SHELL = /^(exec_command|shell_command|shell)$/;
const STRING = String.raw`"(?:[^"\\]|\\.)*"`;

/** Pairs calls with their outputs, and follows a command that outlives its call through the calls that wait for it. */
export function callReader(): (call: Call, output: string) => Untimed[] {
  const running = new Map<string, Call[]>();

  function awaited({ name, input }: Call): Call[] | undefined {
    if (name === "wait") return running.get(`cell ${valueAt(input, "cell_id")}`);
    return name === "write_stdin" ? running.get(`session ${valueAt(input, "session_id")}`) : undefined;
  }

  return (call, text) => {
    const isPoll = call.name === "wait" || call.name === "write_stdin";
    const calls = (call.name === "exec" ? callsInScript(call) : [call]).flatMap(
      (each) => awaited(each) ?? (isPoll ? [] : each),
    );
    const [, head = "", output = text] = /^(.*?Wall time.*?(?:\nOutput:\n|$))(.*)/s.exec(text) ?? [];
    const cell = /^Script running with cell ID (\w+)/.exec(head)?.[1];
    const session = /(?:running with session ID |"session_id":|SESSION_ID=)(\d+)/.exec(text)?.[1];
    if (cell || session) {
      running.set(cell ? `cell ${cell}` : `session ${session}`, calls);
      return [];
    }
    const commands = calls.filter(({ name }) => SHELL.test(name));
    // A long result is cut in the middle, and is then no JSON.
    const cut = /^\s*\{"chunk_id"[^{]*?"exit_code":(-?\d+)[^{]*?"output":"(.*)"\}\s*$/s.exec(output);
    // A script prints what it likes, which tells nothing of any one command if it ran several.
    const printed =
      commands.length > 1 ? "" : (textAt(valueAt(output), "output") ?? cut?.[2]?.replaceAll("\\n", "\n") ?? output);
    const code = /(?:exited with code|Exit code:) (-?\d+)/.exec(head)?.[1] ?? valueAt(output, "exit_code") ?? cut?.[1];
    return calls.flatMap((each) => finished(each, printed, commands.length > 1 ? undefined : code));
  };
}

function finished({ name, id, input, cwd, at }: Call, output: string, code: unknown): Untimed[] {
  // A patch has a line of its own if it applies.
  if (name === "apply_patch" || name === "write_stdin") return [];
  const isShell = SHELL.test(name);
  const command = textAt(input, "cmd", "command") ?? [valueAt(input, "command")].flat().at(-1);
  const folder = textAt(input, "workdir");
  const tool = isShell
    ? toolCall("Bash", { command }, { id, cwd: folder ? resolve(cwd ?? "", folder) : cwd })
    : toolCall(name, input, { id, cwd });
  const outcome = isShell ? outcomeOfExit(code) : "success";
  return [{ type: "tool_finished", tool, outcome, started_at: at, ...responseDetails(tool, output), isHooked: true }];
}

/** The commands, polls, plans and MCP calls that a script spells out. It is never run. */
function callsInScript({ input, id, ...script }: Call): Call[] {
  const call = new RegExp(
    String.raw`\btools\.(exec_command|write_stdin|update_plan|mcp__\w+)\(((?:${STRING}|[^"()])*)\)`,
    "g",
  );
  const bareKey = new RegExp(String.raw`${STRING}|(\b\w+)(?=\s*:)`, "g");
  return [...String(input).matchAll(call)].flatMap(([, name = "", literal = ""], index) => {
    const given = valueAt(literal.replace(bareKey, (whole, key) => (key ? `"${key}"` : whole)));
    return given || name.startsWith("mcp__") ? { ...script, name, id: `${id}:${index}`, input: given } : [];
  });
}
