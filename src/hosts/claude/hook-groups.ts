import type { Origin } from "../hooks/origin.js";
import { type HookGroups, onEach, servedHook } from "../install/hook-settings.js";
import type { Command } from "../install/process-spec.js";
import { pathsOf } from "./payload.js";

const SERVED_EVENTS = [
  "UserPromptSubmit",
  "PreToolUse",
  "PostToolUse",
  "PostToolUseFailure",
  "PostToolBatch",
  "SubagentStart",
  "Stop",
  "PermissionRequest",
];

/** These come when Claude Code may be about to exit, and to close the server. */
const LAST_EVENTS = ["StopFailure", "SessionEnd"];

/** `process` starts a hook, and `server` is what Claude Code calls the MCP server. */
export function hookGroups(process: Command, origin?: Origin, server?: string): HookGroups {
  // With `args` no shell is involved, so paths need no quoting.
  const spawned = { type: "command", ...process, timeout: 10 };
  const served = (event: string): object => servedHook("claude", pathsOf(event), origin, server);
  return {
    SessionStart: [
      // The server is not up yet at start-up, and the brief must come back after a compaction even if it has died.
      { matcher: "startup|resume|compact|fork", hooks: [spawned] },
      // The server made the link to its parent process, so it is the one that can follow it.
      { matcher: "clear", hooks: [served("SessionStart")] },
    ],
    ...onEach(SERVED_EVENTS, served),
    ...onEach(LAST_EVENTS, () => spawned),
  };
}

/**
 * For a project that Copilot CLI works in too. It reads the same settings, and refuses the whole file if that has an
 * `mcp_tool` hook. So every hook is a process, with lines for Copilot CLI's two shells that it runs in place of ours.
 */
export function shareableHookGroups(process: Command): HookGroups {
  const hook = { type: "command", ...process, timeout: 10, bash: "exit 0", powershell: "exit 0" };
  return onEach(["SessionStart", ...SERVED_EVENTS, ...LAST_EVENTS], () => hook);
}
