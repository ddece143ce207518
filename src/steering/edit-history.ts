import { TaskkeelError } from "../errors/errors.js";
import { ignoring } from "../errors/expected.js";
import type { Transaction } from "../store/store.js";
import { NOTES, TASK_FILES, type Task } from "../task/rules/task.js";
import { editableFields } from "../task/rules/todo.js";
import { hashText } from "../text/hash.js";
import { jsonIn } from "../text/json-in.js";
import { markOf } from "./rules/note-mark.js";
import type { ListEdit } from "./rules/undo.js";

// A person's last changes to a task, stored in the same transaction as each change. They let a change be undone, and let
// a request be repeated after its reply was lost.

/** In a folder of its own, so that it is not listed among the files that people and models read. */
const FILE = "undo/edits.json";
const KEPT = 20;

export interface PastEdit {
  /** Chosen by the client, and the same in every attempt at one change. */
  key: string;
  /** Tells a repeat from an attempt with other text. */
  digest: number;
  /** Who sent it, such as one tab of the dashboard. */
  editor?: string;
  /** What it did to the list, or once it is `undone` what undoing it did. */
  list?: ListEdit;
  /** The note as it was `written`, and its old text: in the file `kept`, or else its first `length` characters. */
  note?: { file: string; written: string; kept?: string; length: number };
  /** The `checkpoint` that holds what a rollback replaced, and the digest of the todos and notes that it `left`. */
  rollback?: { checkpoint: string; left: number };
  undone?: boolean;
}

export function digestOf(request: unknown): number {
  return hashText(JSON.stringify(request));
}

/** Oldest first. It is only bookkeeping, so its damage stops nothing. */
export async function pastEdits(tx: Transaction, task: Task): Promise<PastEdit[]> {
  const stored = jsonIn((await tx.readFile(task, FILE).catch(ignoring(TaskkeelError))) ?? "");
  return Array.isArray(stored) ? stored.filter(Boolean) : [];
}

export async function pastEdit(tx: Transaction, task: Task, key: string | undefined): Promise<PastEdit | undefined> {
  return (await pastEdits(tx, task)).find((each) => each.key === key);
}

/** Takes the place of an edit with the same key. */
export async function rememberEdit(tx: Transaction, task: Task, edit: PastEdit): Promise<void> {
  const others = (await pastEdits(tx, task)).filter(({ key }) => key !== edit.key);
  await tx.writeFile(task, FILE, JSON.stringify([...others, edit].slice(-KEPT)));
}

/** Changes with all that a rollback replaces: the todos and the notes. */
export async function digestOfTask(tx: Transaction, task: Task): Promise<number> {
  const notes = await Promise.all(NOTES.map((note) => tx.readFile(task, TASK_FILES[note])));
  return digestOf([task.todos.map(editableFields), notes.map((text) => markOf(text ?? ""))]);
}
