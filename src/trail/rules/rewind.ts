import type { LogEntry } from "../../session/rules/log.js";

/** A hook and a transcript time one message a little differently. */
const SAME_MESSAGE_MS = 30_000;
/** What was done to the files stays done. */
const LASTING = ["edit", "commit", "action", "task", "tokens"];

/** A log without the turns from the user's message at `since` up to their next one, at `until`. */
export function withoutRewound(log: readonly LogEntry[], since: string, until: string): LogEntry[] {
  const times = log.flatMap(({ kind, at }) => (kind === "message" ? Date.parse(at) : []));
  const nearest = (at: string, among: readonly number[]): number => {
    const distance = (time: number): number => Math.abs(time - Date.parse(at));
    const [best] = among.filter((time) => distance(time) < SAME_MESSAGE_MS).sort((a, b) => distance(a) - distance(b));
    return best ?? Date.parse(at);
  };
  const from = nearest(since, times);
  const later = times.filter((time) => time > from);
  // A withdrawn message may lie nearer to `until` than any other, if the next has not been sent yet.
  const to = Math.max(nearest(until, later), Date.parse(until) - 1000);
  return log.filter(({ kind, at }) => LASTING.includes(kind) || !(Date.parse(at) >= from && Date.parse(at) < to));
}
