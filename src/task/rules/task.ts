import type { StoredTodo } from "./todo.js";

/** Names a task for good: `id` never changes, and `slug` says where to look first. */
export interface TaskRef {
  id: string;
  slug: string;
}

/** `current` is the task that a caller without a session gets; `open` holds the parallel ones. */
export type Place = "current" | "open" | "archive";

/** The file that a task was made from, and stays in step with. */
export interface PlanFileLink {
  /** From the top of the project. It is absolute if the root belongs to no project. */
  path: string;
  /** Which of Task Master's lists. */
  tag?: string;
  /** What its steps are, such as its checkboxes or its headings. It is settled once, so no edit of the file can change it. */
  reading?: string;
  /** A digest of the machine, the checkout and the branch in which the file was last read. */
  read_in?: string;
  /** An `update` has dropped steps that are still open in the file, so finishing the rest does not finish the task. */
  left_out?: boolean;
  /** Why the two are not being kept in step just now. */
  problem?: string;
}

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
  /** Who started it, where several people share the scope. */
  started_by?: string;
  /** When it was archived. */
  finished_at?: string;
  /** It was archived because nobody worked on it any more, with steps still open. */
  left_unfinished?: boolean;
  /** The git checkout that it is worked on in: `.` for the main one, else the worktree's name and a random suffix. */
  checkout?: string;
  /** The branch on which it was last touched. */
  branch?: string;
  /** Every todo is finished, but it was brought back or a person cancelled the last. It stays until work on it ends again. */
  kept_open?: boolean;
  /** The latest rollback or rewind. `checkpoint` is the name gone back to, or `#3` for the start of that step. */
  rolled_back?: { checkpoint: string; at: string };
  /** It is a copy of a host's own todo list, which gets no reminder and no auto-advance. */
  mirror?: boolean;
  plan_file?: PlanFileLink;
  /** The ids of the git trees of the working files when it started, and when a step last began or ended or it was saved. */
  start_tree?: string;
  last_tree?: string;
  /** Once it is archived: the files that differ between those two. */
  files?: string[];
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
  const match = Object.entries(TASK_FILES).find(([short, file]) =>
    [short, `${short}s`, `${short}.md`, file, file.replace(/\.\w+$/, "")].includes(given),
  );
  return match?.[1] ?? name;
}

/** Where a task lies within its scope, such as `archive/2026-05-31_fix-login`. */
export function locationOf(task: Pick<Task, "place" | "slug">): string {
  return task.place === "current" ? "current" : `${task.place}/${task.slug}`;
}
