import { ignoring } from "../../errors/expected.js";
import { unlessUnusable } from "../../errors/unusable.js";
import type { Folder } from "../../files/folder.js";
import { hashText } from "../../text/hash.js";
import { decodeKey, encodeKey } from "../encoding.js";
import { hasOldSessions } from "../migrate/old-paths.js";
import { TASK_FOLDERS } from "../root-layout.js";
import type { Transaction, TransactOptions } from "../store.js";
import { archiveStamp, noteOwnChange } from "./archive-stamps.js";
import type { Draft } from "./draft.js";
import { ConcurrentEditError, type Journal, type Unfinished } from "./journal.js";
import { INDEX_FILE, NAME_FILE, prepareState } from "./layout.js";
import { type Lock, LockTimeoutError, PATIENCE_MS } from "./lock.js";
import { appendLog } from "./logs.js";
import { type FileTransaction, fileTransaction } from "./transaction.js";
import { writeUnflushed } from "./unflushed.js";

const SCOPE_LOCK = "scope";
/** Sessions and other records share this many locks. */
const RECORD_LOCKS = 16;
const READER_PATIENCE_MS = 200;
const ATTEMPTS_WITHOUT_LOCK = 3;

/** `progress` is that of the journal when the work began. `locks` are those that its changes need, in the order of taking. */
type Attempt<T> = { progress: string; locks: string[] } & (
  | { tx: FileTransaction; value: T; writes: boolean }
  | { tx?: undefined; error: unknown }
);

export interface ScopeFiles {
  name: string;
  folder: Folder;
  journal: Journal;
  lock: Lock;
}

/**
 * `work` first runs with no lock. If no task changed meanwhile, what it saw was whole: a read is then done, and a write
 * takes locks only to commit. A change to a session takes that session's lock, and only a durable change takes the
 * scope's. If what it would replace has changed by then, it runs again while it holds them.
 */
export async function transact<T>(
  scope: ScopeFiles,
  work: (tx: Transaction) => Promise<T>,
  { patienceMs = PATIENCE_MS, exclusive, onWrite }: TransactOptions,
): Promise<T> {
  const { folder, journal, lock } = scope;
  const isCurrent = ({ progress }: Attempt<T>): boolean => journal.unfinished().progress === progress;
  let outcome: Attempt<T> | undefined;
  for (let tries = 0; !exclusive && !outcome && tries < ATTEMPTS_WITHOUT_LOCK; tries++) {
    const found = journal.unfinished();
    const first = await attempt(scope, work, found.isUnderWay && tries === 0 ? await awaitWriter(scope) : found, false);
    if (first.locks.includes(SCOPE_LOCK) || isCurrent(first)) outcome = first;
  }

  for (let keys = outcome?.locks ?? [SCOPE_LOCK]; ; keys = inOrder([...keys, ...(outcome?.locks ?? [SCOPE_LOCK])])) {
    const held = keys;
    const stored = await lock.hold({ folder, keys, patienceMs }, async (confirm) => {
      if (held.includes(SCOPE_LOCK)) await journal.recover();
      if (held.includes(SCOPE_LOCK) && outcome && !isCurrent(outcome)) outcome = undefined;
      for (; ; outcome = undefined) {
        if (!outcome) {
          const again = await attempt(scope, work, journal.unfinished(), true, exclusive);
          if (!isCurrent(again)) return undefined;
          outcome = again;
        }
        if (!outcome.locks.every((key) => held.includes(key))) return undefined;
        confirm();
        if (!outcome.tx || !outcome.writes || (await commit(scope, outcome.tx.draft))) return outcome;
      }
    });
    if (stored) return finish(folder, stored, onWrite);
  }
}

/** Waits a little for a writer that is in the middle of a change, and takes back a dead one's. */
async function awaitWriter({ folder, journal, lock }: ScopeFiles): Promise<Unfinished> {
  await lock
    .hold({ folder, keys: [SCOPE_LOCK], patienceMs: READER_PATIENCE_MS }, () => journal.recover())
    .catch(ignoring(LockTimeoutError));
  return journal.unfinished();
}

async function attempt<T>(
  { name, folder }: ScopeFiles,
  work: (tx: Transaction) => Promise<T>,
  { undone, progress }: Unfinished,
  holdsLock: boolean,
  meansToWrite = false,
): Promise<Attempt<T>> {
  const tx = fileTransaction(folder, undone, holdsLock);
  const { draft } = tx;
  try {
    // An older layout is stored anew with the first write. A read sees it converted, and leaves it as it is.
    if (hasOldSessions(draft)) await (await import("../migrate/files.js")).migrateFiles(tx, folder);
    const pending = meansToWrite ? [] : draft.pending;
    const value = await work(tx);
    const after = draft.pending;
    const writes = after.length !== pending.length || after.some((change, n) => change !== pending[n]);
    if (writes && decodeKey(encodeKey(name)) === undefined && !draft.exists(NAME_FILE)) draft.write(NAME_FILE, name);
    return { progress, tx, value, writes, locks: writes ? locksFor(draft) : [] };
  } catch (error) {
    return { progress, error, locks: [] };
  }
}

function locksFor({ durablePaths, inPlace }: Draft): string[] {
  const records = [...durablePaths, ...inPlace.keys()].flatMap(
    (path) => /^state\/(?:session|callers|months|sweeps)\/[^/]+/.exec(path) ?? [],
  );
  const keys = records.map((record) => `record-${hashText(record) % RECORD_LOCKS}`);
  return inOrder(durablePaths.length > 0 ? [SCOPE_LOCK, ...keys] : keys);
}

/** The scope's comes first, so that no session's is held while another writer is waited for. */
function inOrder(keys: readonly string[]): string[] {
  return [...new Set(keys)].sort().reverse();
}

/** Returns false if the work has to be done again, because a file was changed under it. */
async function commit({ folder, journal }: ScopeFiles, draft: Draft): Promise<boolean> {
  const before = draft.changes("archive") && folder.exists(INDEX_FILE) && archiveStamp(folder).stamp;
  try {
    if (draft.durablePaths.length > 0) await journal.commit(draft);
    else if (draft.hasConcurrentEdit()) return false;
    else writeUnflushed(folder, draft);
    if (before) noteOwnChange(folder, before);
    return true;
  } catch (error) {
    if (error instanceof ConcurrentEditError) return false;
    if (draft.durablePaths.length + draft.inPlace.size === 0) return true;
    throw error;
  }
}

function finish<T>(folder: Folder, outcome: Attempt<T>, onWrite: TransactOptions["onWrite"]): T {
  if (!outcome.tx) throw outcome.error;
  const { draft, logAppends } = outcome.tx;
  // Logs are best effort, and only a fault is worth creating a root for.
  for (const append of logAppends)
    unlessUnusable(() => {
      if (append.log === "faults") prepareState(folder);
      appendLog(folder, append);
    });
  const changedTasks = outcome.writes && TASK_FOLDERS.some((place) => draft.changes(place));
  if (outcome.writes || logAppends.some(({ log }) => log === "faults")) onWrite?.({ changedTasks });
  return outcome.value;
}
