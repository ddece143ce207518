import type { Outline } from "./changes.js";
import type { NativeTodo } from "./events.js";
import type { Mode, NoteName, TaskRef } from "./task.js";
import type { Meter } from "./usage.js";

/** What must not be lost of one conversation in a host. */
export interface Session {
  /** The task it works on. It stays bound after that task is archived. */
  task?: TaskRef;
  /** The conversation was cleared and has not touched its task since, so it may start another. */
  cleared?: boolean;
  /** The host's own todo list, while the task is a mirror of it. */
  native?: NativeTodo[];
  /** An approved plan that waits for a task to be saved in. */
  plan?: string;
}

/** What supervision remembers of a conversation. It changes all the time, and losing it costs a repeated line at most. */
export interface Memory {
  /** The task as the model was last told of it, with a digest of each note. */
  told?: Outline & { task: string; notes: Record<NoteName, number> };
  /** The task as it was before that, for as long as the model may not have read what it was told. */
  known?: Outline;
  /** The mode that the model was last told of. Build goes without saying. */
  mode?: Mode;
  /** Its hooks report tool results, so a check that has not been seen to pass really has not. */
  reportsResults?: boolean;
  /** Ids of the latest calls that had an effect. */
  calls?: string[];
  /** The task and todo whose check it was last told how to run. */
  hinted?: string;
  /** When it last edited a project file. */
  editedAt?: string;
  changedThisTurn?: boolean;
  /** It has been asked to continue, and the list has not changed since. */
  reminded?: boolean;
  meter?: Meter;
}
