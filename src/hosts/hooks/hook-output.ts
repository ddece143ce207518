import type { Decision } from "../../events/agent-event.js";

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
