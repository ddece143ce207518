import { isDeepStrictEqual } from "node:util";
import { TaskkeelError } from "../errors/errors.js";
import type { LocalizedText } from "../messages/index.js";
import type { TaskAddress } from "../store/contract/tasks.js";
import type { Transaction } from "../store/store.js";
import { locationOf, TASK_FILES, type Task } from "../task/rules/task.js";
import type { Runtime } from "../workspace/context.js";

const BATCH = 20;

/** One task's files, as they are stored. */
export interface TaskCopy extends TaskAddress {
  /** None for a task that cannot be read, which is copied all the same. */
  ref?: Task;
  /** Where the source has tasks. One that shares this task's identity there is a copy that a person made. */
  neighbours?: ReadonlySet<string>;
  files: Map<string, Buffer>;
}

/** Reads every task of a scope, a few at a time. One whose files cannot be read gives its error instead. */
export async function* readCopies(
  { store, scope }: Pick<Runtime, "store" | "scope">,
  onProgress?: (done: number, total: number) => void,
): AsyncGenerator<(TaskCopy | LocalizedText)[]> {
  const addresses = await store.transact(scope, (tx) => tx.listTasks());
  const neighbours = new Set(addresses.map(locationOf));
  for (let start = 0; start < addresses.length; start += BATCH) {
    const batch = addresses.slice(start, start + BATCH);
    const read = await store.transact(scope, (tx) => inOrder(batch, (address) => readCopy(tx, address)));
    yield read.map((each) => (typeof each === "function" ? each : { ...each, neighbours }));
    onProgress?.(start + batch.length, addresses.length);
  }
}

async function readCopy(tx: Transaction, address: TaskAddress): Promise<TaskCopy | LocalizedText> {
  try {
    const task = await storedAt(tx, address);
    return { ...address, slug: task?.slug ?? address.slug, ref: task, files: await tx.readFolder(address) };
  } catch (error) {
    if (error instanceof TaskkeelError) return error.phrase;
    throw error;
  }
}

async function storedAt(tx: Transaction, address: TaskAddress): Promise<Task | undefined> {
  if (address.place === "archive") return tx.findArchived(address.slug).catch(() => undefined);
  const [task] = await tx.openTasks([address]);
  return task && "id" in task ? task : undefined;
}

/** A work order is generated, so it may differ in a task that does not. */
export function isSame(one: Map<string, Buffer>, other: Map<string, Buffer>): boolean {
  const names = [...one.keys(), ...other.keys()].filter((name) => name !== TASK_FILES.work_order);
  return names.every((name) => isDeepStrictEqual(one.get(name), other.get(name)));
}

/** A transaction does one thing at a time. */
export async function inOrder<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) results.push(await work(item));
  return results;
}
