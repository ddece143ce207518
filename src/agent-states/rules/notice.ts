import type { AgentStatus } from "./status.js";

export const NOTICE_EVENTS = ["waiting", "failed", "finished"] as const;
export type NoticeEvent = (typeof NOTICE_EVENTS)[number];

/** What a change of status is worth telling a person who is not looking. One who has interrupted a turn is looking. */
export function noticeFor(
  before: AgentStatus | undefined,
  after: AgentStatus,
  hasFinishedTurn: boolean,
): NoticeEvent | undefined {
  if (before?.state === after.state && before.since === after.since) return undefined;
  if (after.state === "failed") return before?.state === "failed" ? undefined : "failed";
  if (after.waiting_for === "blocked" && !hasFinishedTurn) return undefined;
  if (after.state === "waiting") return "waiting";
  return after.state === "idle" && hasFinishedTurn ? "finished" : undefined;
}
