import { userInfo } from "node:os";
import { basename } from "node:path";
import type { Environment } from "../../config/locale.js";
import { unlessCode } from "../../errors/expected.js";
import type { Dialect, ToolCall } from "../../events/agent-event.js";
import { isOnPath } from "../../process/on-path.js";
import { dialectOf } from "../../shell/dialect.js";
import { linesWith, searchTail } from "../hooks/json-lines.js";
import { textAt, valueAt } from "../hooks/tool-table.js";
import type { Line } from "./line.js";

/** Codex uses PowerShell on Windows, and elsewhere the user's login shell if it knows that one. */
export function defaultDialect(platform: NodeJS.Platform = process.platform): Dialect {
  if (platform === "win32") return "powershell";
  // A user in a container may have no account.
  return dialectOf(unlessCode(["ERR_SYSTEM_ERROR"], () => userInfo().shell) ?? undefined) ?? "bash";
}

/**
 * What the transcript adds to a command, whose payload leaves out the `shell` and `tty` that the model asked for. With
 * `tty`, the model can go on typing through `write_stdin`, which reaches no hook.
 */
export function shellOfCall(
  transcript: string,
  call: string,
  env: Environment,
): Pick<ToolCall, "kind" | "dialect" | "interactive"> {
  const find = (lines: string[]): Line["payload"][] | undefined => {
    const own = linesWith<Line>(lines, JSON.stringify(call)).map(({ payload }) => payload);
    // A script's commands have no line of their own until they end, so the search stops at a script too.
    return own.length > 0 || lines.some((line) => line.includes('"custom_tool_call"')) ? own : undefined;
  };
  const own = searchTail(transcript, find) ?? [];
  const asked = valueAt(own.findLast((each) => each?.type === "function_call" && each.call_id === call)?.arguments);
  const started = valueAt(own.findLast((each) => each?.item?.id === call)?.item?.command, 0);
  const shell = textAt(asked, "shell");
  const dialect = typeof started === "string" ? dialectOf(started) : shell && dialectOfAsked(shell, env);
  return {
    ...(dialect && { dialect }),
    ...(!dialect && Boolean(started || shell) && { kind: "write" }),
    ...(valueAt(asked, "tty") === true && { interactive: true }),
  };
}

/** Codex looks a shell up by its name alone, and silently falls back on sh or cmd. */
function dialectOfAsked(shell: string, env: Environment): Dialect | undefined {
  const dialect = dialectOf(shell);
  return dialect === defaultDialect() || isOnPath(basename(shell), env) ? dialect : undefined;
}
