import type { UnsentEvent } from "../../agent-states/statuses.js";
import type { Environment } from "../../config/locale.js";
import type { AgentEvent, Decision } from "../../events/agent-event.js";

/** What hosts call the MCP server. */
export const SERVER_NAME = "taskkeel";
/** The server's tool for hooks. It is not listed, so no model sees it. */
export const HOOK_TOOL = "hook";

export interface HookContext {
  env: Environment;
  /** The host's process id, if the caller knows it. */
  hostPid?: string;
  /** Decides a payload's events in one transaction. */
  handleAll(events: AgentEvent[]): Promise<Decision[]>;
  /** For a fault that leaves the rest of the payload worth handling. */
  logFault(error: unknown): Promise<void>;
  /** What the adapter's `unsentEvent` finds in this session's transcript. */
  unsentEvent?(): AgentEvent | undefined;
}

/** Translates between one host's hooks and the workspace's events. It holds no rules. */
export interface HookAdapter {
  /** Where the host was started, if a hook's working directory follows the agent's `cd`. */
  launchDirectory?(env: Environment): string | undefined;
  /** The host's answer to one payload, if there is anything to say. Throws if the payload is malformed. */
  answer(payload: Record<string, unknown>, hook: HookContext): Promise<object | undefined>;
  /** The session's transcript, for a host whose payloads do not all name it as `transcript_path`. */
  transcript?(payload: Record<string, unknown>, env: Environment): string | undefined;
  /** What a transcript ends with, if that is something that the host tells no hook, such as an interrupt. */
  unsentEvent?(transcript: string): UnsentEvent | undefined;
}

/** A decision as Claude Code and Codex read it. Codex ignores the whole of one that has a key it does not know. */
export function hookOutput(
  hookEventName: string,
  { context, deny, keep_going, user_message }: Decision,
): object | undefined {
  if (deny)
    return { hookSpecificOutput: { hookEventName, permissionDecision: "deny", permissionDecisionReason: deny } };
  if (keep_going) return { decision: "block", reason: keep_going };
  if (user_message) return { ...hookOutput(hookEventName, { context }), systemMessage: user_message };
  return context ? { hookSpecificOutput: { hookEventName, additionalContext: context } } : undefined;
}
