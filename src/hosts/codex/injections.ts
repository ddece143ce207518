import type { Injections } from "../hooks/injected-text.js";

export const INJECTIONS: Injections = {
  whole: /^<(subagent_notification|turn_aborted|user_shell_command|codex_internal_context|heartbeat|hook_prompt)[ >]/,
  elements: ["environment_context"],
};

/** What Codex submits when the user accepts a plan in its own plan mode. */
export const PLAN_APPROVAL = "Implement the plan.";
