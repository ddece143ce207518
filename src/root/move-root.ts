import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { TaskkeelError } from "../errors/errors.js";
import { makeFolder } from "../files/folder.js";
import { realPath } from "../files/paths.js";
import { rename } from "../files/replace-file.js";
import { userStatePath } from "../files/user-files.js";
import { type Checkout, MAIN_CHECKOUT, worktreeTops } from "../git/checkout.js";
import { openStore } from "../store/open-store.js";
import { DATA_FOLDERS, TYPED_WORDS } from "../store/root-layout.js";
import type { Store } from "../store/store.js";
import { freeName } from "../text/names.js";
import type { MergeOptions } from "../transfer/merge-scope.js";
import type { Runtime } from "../workspace/context.js";
import { ownerOf, trackedIn } from "./committed.js";
import { hasMoved, markMoved, needsRoot, waitingFolder } from "./data-folder.js";
import { foldersInPlace, hasDataInPlace } from "./folder-contents.js";
import { gitDataFolder } from "./root.js";
import { keepUp } from "./upkeep.js";

// The one place that brings data to where it belongs: an old root into its repository, and a waiting trail into its root.
//
// A move may be killed at any point. Agents use the old folders until all is copied, and the new ones from the moment
// that the old are marked or renamed. What they wrote in between is merged afterwards, and a second run finishes the job.

const MOVING = ".moving";

export interface Moved {
  tasks: number;
  /** Where the files of an old root are left. */
  backup?: string;
}

export interface MoveOptions extends Pick<MergeOptions, "onProgress"> {
  home?: string;
  /** Whether to wait for another process that is moving the same data. */
  waits?: boolean;
}

/** Returns nothing if all is in its place, or if another process is seeing to it. */
export async function moveData(runtime: Runtime, { home, waits, onProgress }: MoveOptions): Promise<Moved | undefined> {
  const waiting = waitingFolder(runtime.root, home);
  const isDue = (): boolean => hasOldRoot(runtime) || (waiting !== undefined && hasWaited(runtime, waiting));
  if (runtime.store.localFolder("") === undefined || !isDue()) return undefined;

  // The lock is that of a store which holds nothing.
  const folder = runtime.root.checkout
    ? join(runtime.root.checkout.gitDir, "taskkeel.moving")
    : userStatePath(home ?? "", "moving");
  let hasLock = false;
  const move = async (): Promise<Moved> => {
    hasLock = true;
    const moved = hasOldRoot(runtime) ? await moveOldRoot(runtime, onProgress) : { tasks: 0 };
    if (waiting !== undefined && hasWaited(runtime, waiting)) await moveWaiting(runtime, waiting);
    return moved;
  };
  try {
    const patienceMs = waits ? undefined : 100;
    return await withFolder(folder, (lock) => lock.transact("", move, { exclusive: true, patienceMs }));
  } catch (error) {
    if (error instanceof TaskkeelError && !hasLock && !waits) return undefined;
    throw error;
  }
}

/** The old roots of every checkout, since nobody thinks of one before removing its worktree. */
export function oldRoots(root: string, checkout: Checkout): string[] {
  const paths = [checkout.top, ...worktreeTops(checkout)].map((top) =>
    realPath(join(top, relative(checkout.top, root))),
  );
  return [...new Set(paths)].filter((path) => hasDataInPlace(path) && ["user", "nobody"].includes(ownerOf(path)));
}

function hasOldRoot({ root: { path, checkout }, dataRoot }: Pick<Runtime, "root" | "dataRoot">): boolean {
  if (!checkout || dataRoot !== gitDataFolder(path, checkout)) return false;
  if (existsSync(join(path, MOVING))) return true;
  return hasDataInPlace(path) && trackedIn(path, DATA_FOLDERS).length === 0;
}

function hasWaited({ root, dataRoot }: Pick<Runtime, "root" | "dataRoot">, waiting: string): boolean {
  if (existsSync(waiting + MOVING)) return true;
  return existsSync(waiting) && (needsRoot(waiting) || hasDataInPlace(dataRoot) || dataRoot !== root.path);
}

async function moveOldRoot(runtime: Runtime, onProgress: MergeOptions["onProgress"]): Promise<Moved> {
  const { path, checkout } = runtime.root;
  const moving = join(path, MOVING);
  if (checkout && !hasMoved(path, checkout)) {
    await mergeFolder(runtime, path, { sourceIsLive: true, onProgress });
    markMoved(path, checkout);
    await waitForWriters(path);
  }
  const moved = { tasks: 0, backup: "" };
  while (hasOldRoot(runtime)) {
    makeFolder(moving);
    writeFileSync(join(moving, ".gitignore"), "*\n");
    for (const name of foldersInPlace(path).filter((each) => !existsSync(join(moving, each))))
      rename(join(path, name), join(moving, name));
    moved.tasks += await mergeFolder(runtime, moving, { sourceIsLive: false, onProgress });
    moved.backup = await freeName(join(path, "before-migrate"), async (name) => existsSync(name));
    rename(moving, moved.backup);
    removeTypedWords(moved.backup);
  }
  return moved;
}

async function moveWaiting(runtime: Runtime, waiting: string): Promise<void> {
  const moving = waiting + MOVING;
  if (!existsSync(moving)) {
    await mergeFolder(runtime, waiting, { sourceIsLive: runtime.store.location === waiting });
    await waitForWriters(waiting);
    rename(waiting, moving);
  }
  await mergeFolder(runtime, moving, { sourceIsLive: false });
  rmSync(moving, { recursive: true, maxRetries: 3 });
}

/** A change that is under way must not have its folder renamed. */
function waitForWriters(folder: string): Promise<void> {
  return withFolder(folder, async (store) => {
    for (const scope of ["", ...(await store.listScopes())])
      await store.transact(scope, async () => undefined, { exclusive: true });
  });
}

/** They have been merged, and `trail clear` would not find a second copy. */
function removeTypedWords(backup: string): void {
  for (const path of readdirSync(backup, { recursive: true, encoding: "utf8" })) {
    const inScope = path.replaceAll(sep, "/").replace(/^scopes\/[^/]+\//, "");
    if (TYPED_WORDS.test(inScope)) rmSync(join(backup, path), { recursive: true, force: true });
  }
}

/** Adds all that `source` holds to the runtime's `dataRoot`, and returns the number of tasks. */
export async function mergeFolder(
  runtime: Runtime,
  source: string,
  options: Omit<MergeOptions, "checkout" | "source">,
): Promise<number> {
  const { mergeScope } = await import("../transfer/merge-scope.js"); // Most processes never move anything.
  const checkout = runtime.root.checkout?.id;
  const share = source.startsWith(runtime.root.path) ? (checkout ?? MAIN_CHECKOUT) : "waiting";
  const merging = { ...options, checkout, source: share };
  // With no checkout, no transaction makes links or marks it before its time.
  const root = { ...runtime.root, checkout: undefined };
  const plain = { ...runtime, root, upkeep: { afterWrite: (each: Runtime) => keepUp(each) } };
  let tasks = 0;
  await withFolder(source, (from) =>
    withFolder(runtime.dataRoot, async (to) => {
      for (const scope of ["", ...(await from.listScopes())])
        tasks += await mergeScope({ store: from, scope }, { ...plain, store: to, scope }, merging);
    }),
  );
  return tasks;
}

/** Opens the files in `folder` for the length of `work`. */
export async function withFolder<T>(folder: string, work: (store: Store) => Promise<T>): Promise<T> {
  const store = await openStore({ folder });
  return work(store).finally(() => store.close());
}
