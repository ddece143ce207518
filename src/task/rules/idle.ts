import { daysSince } from "../../text/time.js";
import type { Task } from "./task.js";

/** Nobody ever closes a copy of a host's own list, so that goes sooner than a task that was started on purpose. */
const IDLE_DAYS = { mirror: 7, task: 30 } as const;

/** The task that irmia left open has no `created_at`. However old it is, an upgrade must not put it away. */
export function isAbandoned(task: Task, now: string): boolean {
  return task.created_at !== undefined && daysSince(task.updated_at, now) >= IDLE_DAYS[task.mirror ? "mirror" : "task"];
}

export function newestFirst<T extends Partial<Pick<Task, "slug" | "updated_at">>>(tasks: readonly T[]): T[] {
  const changed = (task: T): number => Date.parse(task.updated_at ?? "") || 0;
  return tasks.toSorted((a, b) => changed(b) - changed(a));
}
