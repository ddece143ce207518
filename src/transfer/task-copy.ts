import { isDeepStrictEqual } from "node:util";
import { TaskkeelError } from "../errors/errors.js";
import { skipUnusable } from "../errors/unusable.js";
import { LOG_NAMES } from "../store/contract/logs.js";
import type { TaskAddress } from "../store/contract/tasks.js";
import type { Transaction } from "../store/store.js";
import { locationOf, TASK_FILES, type Task } from "../task/rules/task.js";
import type { Runtime } from "../workspace/context.js";

export type StoredScope = Pick<Runtime, "store" | "scope">;

const BATCH = 20;

/** One task's files, as they are stored. */
export interface TaskCopy extends TaskAddress {
  /** None for a task that cannot be read, which is copied all the same. */
  ref?: Task;
  /** Where the source has tasks. One that shares this task's identity there is a copy that a person made. */
  neighbours?: ReadonlySet<string>;
  files: Map<string, Buffer>;
}

/** Reads every task of a scope, a few at a time. `onFault` hears of one whose files cannot be read. */
export async function* readCopies(
  { store, scope }: StoredScope,
  onFault: (error: TaskkeelError) => void,
  onProgress?: (done: number, total: number) => void,
): AsyncGenerator<TaskCopy[]> {
  const addresses = await store.transact(scope, (tx) => tx.listTasks());
  const neighbours = new Set(addresses.map(locationOf));
  const readCopy = async (tx: Transaction, address: TaskAddress): Promise<TaskCopy | TaskkeelError> => {
    try {
      const ref = await storedAt(tx, address);
      return { ...address, slug: ref?.slug ?? address.slug, ref, neighbours, files: await tx.readFolder(address) };
    } catch (error) {
      if (error instanceof TaskkeelError) return error;
      throw error;
    }
  };
  for (let start = 0; start < addresses.length; start += BATCH) {
    const batch = addresses.slice(start, start + BATCH);
    const read = await store.transact(scope, (tx) => inOrder(batch, (address) => readCopy(tx, address)));
    for (const each of read) if (each instanceof TaskkeelError) onFault(each);
    yield read.filter((each): each is TaskCopy => "files" in each && each.files.size > 0);
    onProgress?.(start + batch.length, addresses.length);
  }
}

/** The mode, the token totals and the logs. A mode that cannot be read counts as Plan. */
export function readScopeState({ store, scope }: StoredScope) {
  return store.transact(scope, async (tx) => ({
    mode: await tx.readMode().catch(() => "plan" as const),
    records: await tx.listRecords(),
    logs: await inOrder(LOG_NAMES, async (log) => ({ log, entries: await tx.readLog(log) })),
  }));
}

async function storedAt(tx: Transaction, address: TaskAddress): Promise<Task | undefined> {
  if (address.place === "archive") return tx.findArchived(address.slug).catch(skipUnusable);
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
