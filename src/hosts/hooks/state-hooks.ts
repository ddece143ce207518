import type { Decision } from "../../events/agent-event.js";
import type { Caller } from "../../tools/rules/api.js";
import type { HookContext } from "./adapter.js";

/** A host that runs one prompt may exit on an error with no hook but this one. */
export async function reportEnd(hook: HookContext, caller: Caller, reason?: string): Promise<Decision> {
  const by_user = /^(clear|resume|logout|prompt_input_exit|user_exit)$/.test(reason ?? "");
  const unsent = by_user ? undefined : hook.unsentEvent?.();
  const failure = unsent?.type === "turn_aborted" && unsent.error !== undefined ? [{ ...unsent, ...caller }] : [];
  return hook.handle(...failure, { type: "session_ended", by_user, ...caller });
}
