import { TaskkeelError } from "../errors/errors.js";
import { ignoring } from "../errors/expected.js";
import { LIMITS } from "../errors/limits.js";
import { readFields, required, text } from "../schema/fields.js";
import { jsonIn } from "../schema/json.js";
import type { Transaction } from "../store/store.js";
import type { Task } from "../task/rules/task.js";
import { hashText } from "../text/hash.js";
import type { ListEdit } from "./rules/undo.js";

// A person's last changes to a task, stored in the same transaction as each change. They let a change be undone, and let
// a request be repeated after its reply was lost.

/** In a folder of its own, so that it is not listed among the files that people and models read. */
const FILE = "undo/edits.json";
const KEPT = 20;
const SENDER = { key: text(LIMITS.key), editor: text(LIMITS.key) };

/** The note as it was `written`, and its old text: in the file `kept`, or else its first `length` characters. */
export type NoteEdit = { file: string; written: string; kept?: string; length: number };

interface PastEdit {
  /** Chosen by the client, and the same in every attempt at one change. */
  key: string;
  /** Tells a repeat from an attempt with other text. */
  digest: number;
  /** Who sent it, such as one tab of the dashboard. */
  editor?: string;
  /** What it did to the list, or once it is `undone` what undoing it did. */
  list?: ListEdit;
  note?: NoteEdit;
  /** The `checkpoint` that holds what a rollback replaced, and the digest of the todos and notes that it `left`. */
  rollback?: { checkpoint: string; left: number };
  undone?: boolean;
}

/** What an edit has done. It gives the `task` if it may have moved that to the archive. */
type Effect = Pick<PastEdit, "list" | "note" | "rollback"> & { task?: Task };

/**
 * Makes an edit, unless the request repeats one with its `key` and `content`. `make` gets the attempt with that key and
 * other content, if there was one, and all the edits of the request's `editor`.
 */
export async function makeOnce(
  tx: Transaction,
  task: Task,
  request: Record<string, unknown>,
  content: unknown,
  make: (first: PastEdit | undefined, own: PastEdit[]) => Promise<Effect>,
): Promise<void> {
  const { key, editor } = readFields(SENDER, request).values;
  const digest = hashText(JSON.stringify(content));
  const edits = await pastEdits(tx, task);
  const first = edits.find((each) => each.key === key);
  if (first?.digest === digest) return;
  const own = edits.filter((each) => editor && each.editor === editor);
  const { task: changed = task, ...effect } = await make(first, own);
  if (key !== undefined) await rememberEdit(tx, changed, { key, digest, editor, ...effect });
}

/** The edit with the request's `key`. */
export async function editNamedIn(tx: Transaction, task: Task, request: Record<string, unknown>) {
  const key = required(readFields(SENDER, request).values.key, "key");
  return (await pastEdits(tx, task)).find((each) => each.key === key);
}

/** Oldest first. It is only bookkeeping, so its damage stops nothing. */
async function pastEdits(tx: Transaction, task: Task): Promise<PastEdit[]> {
  const stored = jsonIn((await tx.readFile(task, FILE).catch(ignoring(TaskkeelError))) ?? "");
  return Array.isArray(stored) ? stored.filter(Boolean) : [];
}

/** Takes the place of an edit with the same key. */
export async function rememberEdit(tx: Transaction, task: Task, edit: PastEdit): Promise<void> {
  const others = (await pastEdits(tx, task)).filter(({ key }) => key !== edit.key);
  await tx.writeFile(task, FILE, JSON.stringify([...others, edit].slice(-KEPT)));
}
