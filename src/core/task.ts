export const STATUSES = ["pending", "in_progress", "completed", "cancelled", "blocked"] as const;
export type Status = (typeof STATUSES)[number];

export const PRIORITIES = ["high", "medium", "low"] as const;
export type Priority = (typeof PRIORITIES)[number];

export const MODES = ["plan", "build"] as const;
export type Mode = (typeof MODES)[number];

/** A todo as callers see it. Times are ISO 8601. */
export interface Todo {
  /** Counts from 1 within a task and is never reused. */
  id: number;
  content: string;
  status: Status;
  priority?: Priority;
  /** A command that passes only once the step is done. Taskkeel never runs it. */
  check?: string;
  /** Set when a todo with a check is completed: whether that check had a fresh pass. */
  verified?: boolean;
  created_at?: string;
  started_at?: string;
  finished_at?: string;
}

/** A todo as a model or a template gives it. */
export interface TodoDraft {
  id?: number;
  content: string;
  status?: Status;
  priority?: Priority;
  check?: string;
}

/** What has been seen of an open todo's check. */
export interface Evidence {
  /** It passed, and nothing has been edited since. */
  passed?: boolean;
  /** It failed while the todo was in progress. */
  failed?: boolean;
  /** A file was edited while the todo was in progress. */
  edited?: boolean;
}

export interface StoredTodo extends Todo {
  evidence?: Evidence;
  /** Keys of the stored todo that this version does not know. They are written back as they came. */
  extra?: Record<string, unknown>;
}

/** Names a task for good: `id` never changes, and `slug` says where to look first. */
export interface TaskRef {
  id: string;
  slug: string;
}

/** `current` is the task that a caller without a session gets; `open` holds the parallel ones. */
export type Place = "current" | "open" | "archive";

export interface Task extends TaskRef {
  place: Place;
  title: string;
  tags: string[];
  cwd: string;
  /** The user's constraints, word for word. */
  rules: string[];
  todos: StoredTodo[];
  next_id: number;
  created_at?: string;
  updated_at?: string;
  /** When it was archived. */
  finished_at?: string;
  /** It was brought back with every todo finished, and is not archived again until its list changes. */
  kept_open?: boolean;
  /** It is a copy of a host's own todo list, which gets no reminder and no auto-advance. */
  mirror?: boolean;
  extra?: Record<string, unknown>;
}

export function isOpen(task: Pick<Task, "place">): boolean {
  return task.place !== "archive";
}

export const NOTES = ["research", "design", "note"] as const;
export type NoteName = (typeof NOTES)[number];

/** The files of every task, by the short names that tools accept. */
export const TASK_FILES = {
  state: "00_task_state.json",
  research: "01_research.md",
  design: "02_design.md",
  work_order: "03_work_order.md",
  note: "04_note.md",
  progress: "progress.log",
} as const;

/** `research`, `Research.md` and `01_research.md` name one file. Any other name stands for itself. */
export function taskFileName(name: string): string {
  const given = name.toLowerCase();
  const known = Object.entries(TASK_FILES).find(([short, file]) =>
    [short, `${short}s`, `${short}.md`, file, file.replace(/\.\w+$/, "")].includes(given),
  );
  return known?.[1] ?? name;
}

/** Where a task lies within its scope, such as `archive/2026-05-31_fix-login`. */
export function locationOf(task: Pick<Task, "place" | "slug">): string {
  return task.place === "current" ? "current" : `${task.place}/${task.slug}`;
}
