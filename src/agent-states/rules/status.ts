import { isRunner } from "../../run/rules/runner-name.js";
import { workerLabel } from "../../task/rules/claims.js";

export type AgentState = "working" | "waiting" | "idle" | "failed" | "ended";

/** What one session's agent is doing, as its host's events tell it. */
export interface AgentStatus {
  session: string;
  /** Such as `claude`. */
  host?: string;
  state: AgentState;
  /** What it needs from the user, while it is `waiting`. */
  waiting_for?: "permission" | "question" | "blocked";
  /** The call that awaits permission, the question, why the step is blocked, or the error. */
  detail?: string;
  /** When it entered this state, in ISO 8601. */
  since: string;
  /** It is a run that has `ended` before its time. */
  stopped?: boolean;
  /** The slug of its task, which may be archived. */
  task?: string;
}

export function needsUser({ state }: Pick<AgentStatus, "state">): boolean {
  return state === "waiting" || state === "failed";
}

/** What tells an agent from the others of its host. A run needs nothing, since a task has one at a time. */
export function sessionLabel({ host, session }: Pick<AgentStatus, "host" | "session">): string {
  return host && isRunner(session) ? "" : workerLabel(session);
}
