import type { NoteName } from "../../task/rules/task.js";
import type { TodoDraft, TodoStatus } from "../../task/rules/todo.js";
import type { UserChange } from "../rules/user-change.js";

// The bodies of the routes by which a person changes a task. docs/http.md describes them.

/** Names a task. With `task_id`, a request cannot reach another task that has since taken the slug. */
export interface TaskTarget {
  task: string;
  task_id?: string;
}

/** `POST change`. A request with a `key` is safe to repeat, and `POST undo` with that key takes it back. */
export interface ChangeRequest extends TaskTarget {
  key?: string;
  /** Names the sender, whose own earlier changes then never make this one `stale`. */
  editor?: string;
  change: UserChange;
}

/** `GET file?task=&name=&archived=&digest=`: a file of an open or archived task. One that has not been written is empty. */
export interface FileView {
  /** Missing if the task's state cannot be read. */
  task?: { id: string; slug: string; title: string };
  digest: string;
  /** Left out if the request named this `digest`. */
  text?: string;
}

/** `POST edit`. What is left out stays. It fails with the code `stale` if `revision` is no longer the task's. */
export interface TaskEdit {
  task: string;
  revision: string;
  title?: string;
  rules?: string[];
  /** The whole list, in order. A todo with no `id` is new, and a detail that is left out is taken away. */
  todos?: (TodoDraft & { status: TodoStatus })[];
}

/** `POST note`, with either `base` or `mark`. The old text stays recoverable. */
export interface NoteEdit extends TaskTarget {
  key?: string;
  file: NoteName;
  text: string;
  /** The text that the edit started from. It fails with the code `stale` if the note no longer reads so. */
  base?: string;
  /** The `markOf` that text. What has been appended since is kept, and any other change is `stale`. */
  mark?: string;
}
