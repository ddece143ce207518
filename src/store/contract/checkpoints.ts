import type { NoteName, Task } from "../../task/rules/task.js";
import type { CheckpointInfo } from "../../tools/rules/api.js";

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
