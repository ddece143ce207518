import { newestFirst } from "./idle.js";
import { isOpen, type Task, type TaskRef } from "./task.js";

const RECENT = 100;

/** What it takes to find the few open tasks that matter without reading them all. It can always be made again. */
export interface OpenIndex {
  /** The most recently touched, newest first. */
  recent: Pick<Task, "slug" | "checkout">[];
  /** Those with a pass that the next edit makes stale. */
  passing: string[];
  /** The day on which abandoned tasks were last looked for. */
  swept?: string;
  /** Archived tasks whose last ticks may not have reached their plan files. No call would look at those again. */
  unticked?: TaskRef[];
}

export function buildIndex(open: readonly Task[]): OpenIndex {
  return {
    recent: newestFirst(open).slice(0, RECENT).map(entryOf),
    passing: open.filter(hasPass).map(({ slug }) => slug),
  };
}

/** The index once `task` is stored. Only a task that was `touched` becomes the newest. */
export function withTask(index: OpenIndex, task: Task, touched: boolean): OpenIndex {
  const others = index.recent.filter(({ slug }) => slug !== task.slug);
  const passing = new Set(index.passing);
  passing[isOpen(task) && hasPass(task) ? "add" : "delete"](task.slug);
  const recent = !isOpen(task) ? others : touched ? [entryOf(task), ...others].slice(0, RECENT) : index.recent;
  return { ...index, recent, passing: [...passing] };
}

function entryOf({ slug, checkout }: Task): OpenIndex["recent"][number] {
  return { slug, checkout };
}

function hasPass({ todos }: Task): boolean {
  return todos.some(({ evidence }) => evidence?.passed && !evidence.tree);
}
