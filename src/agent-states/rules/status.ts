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
