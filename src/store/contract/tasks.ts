import type { TaskkeelError } from "../../errors/errors.js";
import type { NoteName, Task, TaskRef } from "../../task/rules/task.js";
import type { CheckpointInfo } from "../../tools/rules/api.js";
import type { TrailEntry } from "../../trail/rules/entry.js";

/** A task or file that cannot be read throws an error that names it. */
export interface TaskStore {
  /** Open and archived, readable or not. */
  listTasks(): Promise<TaskAddress[]>;
  /** Where the open tasks are, with the current one first. It reads none of them. */
  listOpen(): Promise<TaskAddress[]>;
  /** Those at `addresses`, or else all of them, which takes as long as there are many. */
  openTasks(addresses?: readonly TaskAddress[]): Promise<(Task | DamagedTask)[]>;
  findOpen(slug: string): Promise<Task | undefined>;
  findArchived(slug: string): Promise<Task | undefined>;
  /** The task with this identity, wherever it has gone since the reference was made. */
  findTask(ref: TaskRef): Promise<Task | undefined>;
  /** Whether an archived task has this slug, readable or not. */
  isArchived(slug: string): Promise<boolean>;

  /** Opens a new task. It becomes the current one if there is none. */
  create(task: Omit<Task, "place">): Promise<Task>;
  save(task: Task): Promise<void>;
  /** Moves a task with all that it holds. Its slug gains a suffix if the archive already has one like it. */
  archive(task: Task): Promise<Task>;
  reopen(task: Task): Promise<Task>;
}

/** A task is a folder of named files, in every store. */
export interface TaskFileStore {
  listFiles(task: TaskAddress): Promise<string[]>;
  /** With `\n` line ends and no byte order mark. */
  readFile(task: TaskAddress, file: string): Promise<string | undefined>;
  /** Every file as it is stored, by its path in the task. */
  readFolder(task: TaskAddress): Promise<Map<string, Buffer>>;
  writeFile(task: TaskAddress, file: string, content: string | Buffer): Promise<void>;
  /** Adds lines, whatever the file holds. */
  appendFile(task: TaskAddress, file: string, lines: string): Promise<void>;
  /** The part of the trail that a task took into the archive. */
  readTaskTrail(task: TaskAddress): Promise<TrailEntry[]>;
}

export type TaskAddress = Pick<Task, "place" | "slug">;

export interface DamagedTask extends TaskAddress {
  error: TaskkeelError;
}

/** The current task has its slug only in its state file. */
export const CURRENT: TaskAddress = { place: "current", slug: "current" };

export interface CheckpointStore {
  /** Oldest first. */
  listCheckpoints(task: Task): Promise<CheckpointInfo[]>;
  /** Saves `task` with a copy of its files, in place of any checkpoint with that name. */
  saveCheckpoint(task: Task, name: string, at: string): Promise<void>;
  readCheckpoint(task: Task, name: string): Promise<Checkpoint | undefined>;
}

export interface Checkpoint {
  task: Task;
  notes: Record<NoteName, string>;
}
