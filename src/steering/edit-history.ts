import { TaskkeelError } from "../errors/errors.js";
import { ignoring } from "../errors/expected.js";
import type { Task } from "../task/rules/task.js";
import { hashText } from "../text/hash.js";
import { jsonIn } from "../text/json-in.js";
import type { Context } from "../workspace/context.js";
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

export async function pastEdit(
  context: Pick<Context, "tx">,
  task: Task,
  key: string | undefined,
): Promise<PastEdit | undefined> {
  return (await history(context, task)).find((each) => each.key === key);
}

/** What one editor has done to the list, oldest first. */
export async function editsBy(
  context: Pick<Context, "tx">,
  task: Task,
  editor: string | undefined,
): Promise<ListEdit[]> {
  return (await history(context, task)).flatMap((each) => (editor && each.editor === editor && each.list) || []);
}

/** Takes the place of an edit with the same key. */
export async function rememberEdit(context: Pick<Context, "tx">, task: Task, edit: PastEdit): Promise<void> {
  const others = (await history(context, task)).filter(({ key }) => key !== edit.key);
  await context.tx.writeFile(task, FILE, JSON.stringify([...others, edit].slice(-KEPT)));
}

async function history({ tx }: Pick<Context, "tx">, task: Task): Promise<PastEdit[]> {
  // It is only bookkeeping, and its damage must stop nothing.
  const stored = jsonIn((await tx.readFile(task, FILE).catch(ignoring(TaskkeelError))) ?? "");
  return Array.isArray(stored) ? stored.filter(Boolean) : [];
}
