import { CURRENT, type DamagedTask, type TaskAddress } from "../store/contract/tasks.js";
import type { Transaction } from "../store/store.js";
import type { Context } from "../workspace/context.js";
import { belongsHere } from "./checkout.js";
import { buildIndex, type OpenIndex, withTask } from "./rules/open-index.js";
import type { Task, TaskRef } from "./rules/task.js";

// A call costs the same with a thousand open tasks as with a few, because it reads them through a small index.

/** How many open tasks are read for a list. */
const LISTED_OPEN_TASKS = 20;
const KEY = "open";

export type TaskFinder = Pick<Context, "tx" | "ticksDue" | "root">;

interface OpenTasks {
  /** The current task, then the newest of this checkout, then the newest of the others. */
  tasks: (Task | DamagedTask)[];
  total: number;
}

/** Whoever looks for a task also takes up the ticks that an archived one was cut off from writing. */
export async function recentOpenTasks(context: TaskFinder): Promise<OpenTasks> {
  const { tx } = context;
  for (const task of (await tx.readRecord("indexes", KEY))?.unticked ?? []) context.ticksDue.add(task);
  const all = await tx.listOpen();
  if (all.length <= LISTED_OPEN_TASKS) {
    const tasks = await tx.openTasks(all);
    return { tasks, total: tasks.length };
  }
  const { recent } = await loadIndex(tx);
  const parallel = new Set(all.flatMap(({ place, slug }) => (place === "open" ? slug : [])));
  const indexed = [...recent.filter((each) => belongsHere(context, each)), ...recent].map(({ slug }) => slug);
  // Most slugs begin with their date, so of those that the index lacks, the last are the newest.
  const slugs = new Set([
    ...indexed.filter((slug) => parallel.has(slug)),
    ...[...parallel].slice(-LISTED_OPEN_TASKS).reverse(),
  ]);
  const addresses = [CURRENT, ...[...slugs].map((slug): TaskAddress => ({ place: "open", slug }))];
  return {
    tasks: (await tx.openTasks(addresses.slice(0, LISTED_OPEN_TASKS + 1))).slice(0, LISTED_OPEN_TASKS),
    total: all.length,
  };
}

export type ReadOpenTasks = () => Promise<OpenTasks>;

/** For work that changes nothing, and may need the list in several places or in none. */
export function readOnce(context: TaskFinder): ReadOpenTasks {
  let recent: Promise<OpenTasks> | undefined;
  return () => {
    recent ??= recentOpenTasks(context);
    return recent;
  };
}

export async function ownOpenTasks(context: TaskFinder, read = readOnce(context)): Promise<(Task | DamagedTask)[]> {
  return (await read()).tasks.filter((task) => belongsHere(context, task));
}

/** The open tasks that have a fresh pass. `except` is one that the caller has read already. */
export async function tasksWithPasses({ tx }: Pick<Context, "tx">, except?: Task): Promise<Task[]> {
  const index = await loadIndex(tx);
  await storeIndex(tx, index);
  const slugs = index.passing.filter((slug) => slug !== except?.slug);
  const found = await Promise.all(slugs.map((slug) => tx.findOpen(slug).catch(() => "damaged" as const)));
  if (!found.includes(undefined)) return found.filter((task) => typeof task === "object");
  // Someone has renamed or removed one by hand.
  return (await rebuildIndex(tx)).filter(({ id }) => id !== except?.id);
}

/** Every task that is stored, and each that leaves for the archive, has to be noted here. */
export async function noteInIndex(tx: Transaction, task: Task, touched: boolean): Promise<void> {
  await storeIndex(tx, withTask(await loadIndex(tx), task, touched));
}

export async function noteUnticked(tx: Transaction, { id, slug }: TaskRef, isUnticked: boolean): Promise<void> {
  const index = await loadIndex(tx);
  const unticked = [...(index.unticked ?? []).filter((task) => task.id !== id), ...(isUnticked ? [{ id, slug }] : [])];
  await storeIndex(tx, { ...index, unticked: unticked.length > 0 ? unticked : undefined });
}

/** Reads every open task, and returns those that can be read. */
export async function rebuildIndex(tx: Transaction): Promise<Task[]> {
  const all = await tx.openTasks();
  const open = all.filter((task): task is Task => !("error" in task));
  const index = buildIndex(open);
  // A task that cannot be read may have a pass when it is mended.
  const unknown =
    open.length < all.length
      ? (await loadIndex(tx)).passing.filter((slug) => !open.some((task) => task.slug === slug))
      : [];
  await storeIndex(tx, {
    ...index,
    passing: [...index.passing, ...unknown],
    unticked: (await tx.readRecord("indexes", KEY))?.unticked,
  });
  return open;
}

export async function loadIndex(tx: Transaction): Promise<OpenIndex> {
  const stored = await tx.readRecord("indexes", KEY);
  const isSound = stored && Array.isArray(stored.recent) && Array.isArray(stored.passing);
  return isSound ? stored : buildIndex(await readableOpenTasks(tx));
}

export async function storeIndex(tx: Transaction, index: OpenIndex): Promise<void> {
  if (JSON.stringify(index) !== JSON.stringify(await tx.readRecord("indexes", KEY)))
    await tx.writeRecord("indexes", KEY, index);
}

export async function readableOpenTasks(tx: Transaction): Promise<Task[]> {
  return (await tx.openTasks()).filter((task): task is Task => !("error" in task));
}

/** In lower case, since some file systems take two names that differ in case for one. */
export async function openSlugs(tx: Transaction): Promise<Set<string>> {
  const [addresses, current] = await Promise.all([tx.listOpen(), tx.openTasks([CURRENT])]);
  const parallel = addresses.filter(({ place }) => place === "open");
  return new Set([...current, ...parallel].map(({ slug }) => slug.toLowerCase()));
}
