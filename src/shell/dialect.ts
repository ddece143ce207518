import type { Dialect } from "../events/agent-event.js";

/** The language of the shell with this name or path, if it is one that Taskkeel can read. */
export function dialectOf(shell: string | undefined): Dialect | undefined {
  const name = shell?.replace(/^.*[/\\]|\.exe$/gi, "").toLowerCase() ?? "";
  if (name === "pwsh" || name === "powershell") return "powershell";
  if (name === "cmd") return "cmd";
  return /^(ba|da|k|z)?sh$/.test(name) ? "bash" : undefined;
}
