import { currentTodo } from "../../task/rules/in-progress.js";
import { isOpen, type Task } from "../../task/rules/task.js";
import type { AgentRecord } from "./record.js";
import { type AgentState, type AgentStatus, needsUser } from "./status.js";

const DAY_MS = 24 * 60 * 60 * 1000;
const MAX_AGENTS = 50;
const MAX_ENDED = 5;

const ORDER: Record<AgentState, number> = { waiting: 0, failed: 1, working: 2, idle: 3, ended: 4 };

/** What can be told of the host's process from here. */
export type ProcessState = "running" | "ended" | "unseen";

/** A host that is killed says nothing, so its agent has ended as of the last that was heard of it. */
export function statusOf(record: AgentRecord, process: ProcessState, task?: Task): AgentStatus {
  const { session, host, state, detail, since, prompts: [prompt] = [] } = record;
  const who = { session, host, task: task?.slug };
  if (state === "ended" || (process === "ended" && state !== "failed"))
    return { ...who, state: "ended", since: prompt?.since ?? since };
  if (prompt && process !== "ended")
    return { ...who, state: "waiting", waiting_for: prompt.reason, detail: prompt.detail, since: prompt.since };
  if (state === "waiting") return { ...who, state, waiting_for: "question", detail, since };

  // It is read from the task each time, so it ends as soon as a person unblocks the step.
  const hasStopped = state === "idle" && task && isOpen(task) && !currentTodo(task.todos, session);
  const blocked = hasStopped && task.todos.find((todo) => todo.status === "blocked");
  return blocked
    ? { ...who, state: "waiting", waiting_for: "blocked", detail: blocked.reason ?? blocked.content, since }
    : { ...who, state, detail, since };
}

/** Those that need the user come first, the longest wait at the top. The others follow, newest first. */
export function byUrgency(a: AgentStatus, b: AgentStatus): number {
  const isOlder = Date.parse(a.since) - Date.parse(b.since);
  return ORDER[a.state] - ORDER[b.state] || (needsUser(a) ? isOlder : -isOlder);
}

/** Projects go by their most urgent agent. */
export function byMostUrgent([a]: readonly AgentStatus[], [b]: readonly AgentStatus[]): number {
  return a && b ? byUrgency(a, b) : Number(!a) - Number(!b);
}

/** The records that are worth keeping. One that is a day old stays only while its host is seen to run. */
export function recentAgents(
  records: readonly AgentRecord[],
  processOf: (record: AgentRecord) => ProcessState,
  now: string,
): AgentRecord[] {
  const recent = records
    .flatMap((record) => {
      const process = processOf(record);
      const { state, since } = statusOf(record, process);
      const age = Date.parse(now) - Date.parse(since);
      const isOver = state === "ended" || process === "ended";
      return age < DAY_MS || (process === "running" && !isOver) ? { record, age, isOver } : [];
    })
    .sort((a, b) => a.age - b.age);
  return [
    ...recent.filter(({ isOver }) => !isOver).slice(0, MAX_AGENTS),
    ...recent.filter(({ isOver }) => isOver).slice(0, MAX_ENDED),
  ].map(({ record }) => record);
}
