import type { Caller } from "../../tools/rules/api.js";

/** The main agent's thread has the id of the session. */
export function callerIn(session: string | undefined, thread: string | undefined): Caller {
  return thread === session ? { session, subagent: false } : { session, subagent: true, agent: thread };
}
