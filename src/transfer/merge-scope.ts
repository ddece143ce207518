import { TaskkeelError } from "../errors/errors.js";
import { skipUnusable } from "../errors/unusable.js";
import { addTokens, NO_TOKENS, type Tokens } from "../session/rules/usage.js";
import type { StoredRecord } from "../store/contract/records.js";
import type { Transaction } from "../store/store.js";
import { freeCheckpoint } from "../task/lifecycle.js";
import { isOpen, locationOf, TASK_FILES } from "../task/rules/task.js";
import { nthName } from "../text/names.js";
import type { Context, Runtime } from "../workspace/context.js";
import { withTransaction } from "../workspace/transaction.js";
import { copySessions } from "./copy-sessions.js";
import { addTask, contentDigest, freeAddress, replaceTask } from "./store-copy.js";
import { inOrder, isSame, readCopies, readScopeState, type StoredScope, type TaskCopy } from "./task-copy.js";

// Adds all that one checkout holds to what its repository holds. It can be repeated, and then changes nothing.

export interface MergeOptions {
  /** The checkout to which the tasks belong, in git. */
  checkout?: string;
  /** What the source's share of the token totals is noted under. */
  source: string;
  /** Whether agents still write to the source. If so, its version of anything is the later one. */
  sourceIsLive: boolean;
  onProgress?: (done: number, total: number) => void;
}

/** Returns the number of tasks. Throws if any file cannot be read. */
export async function mergeScope(from: StoredScope, to: Runtime, options: MergeOptions): Promise<number> {
  await mergeState(from, to, options);
  await copySessions(from, to, options.sourceIsLive);

  let tasks = 0;
  const fail = (cause: TaskkeelError): never => {
    throw new TaskkeelError("damaged_file", cause.phrase, { cause });
  };
  for await (const copies of readCopies(from, fail, options.onProgress)) {
    await withTransaction(to, {}, (context) => inOrder(copies, (copy) => mergeTask(context, copy, options)));
    tasks += copies.length;
  }
  return tasks;
}

async function mergeTask(context: Context, copy: TaskCopy, { checkout, sourceIsLive }: MergeOptions): Promise<unknown> {
  const { tx } = context;
  const { ref, files, neighbours } = copy;
  if (!ref) return keepAsItIs(tx, copy);
  const incoming = isOpen(ref) ? { checkout, ...ref } : ref;
  const local = await tx.findTask(ref).catch(skipUnusable);
  // Two folders with one identity are a copy that a person made, and both are kept.
  const isTwin = local && local.slug !== ref.slug && neighbours?.has(locationOf(local));
  if (isTwin) return keepAsItIs(tx, copy);
  if (!local) return addTask(context, incoming, files);
  if (contentDigest(local, await tx.readFolder(local)) === contentDigest(incoming, files)) return undefined;

  const lead = Date.parse(incoming.updated_at ?? "") - Date.parse(local.updated_at ?? "") || 0;
  if (lead > 0 || (lead === 0 && sourceIsLive)) return replaceTask(context, local, incoming, files);
  const name = await freeCheckpoint(tx, local, "before-migrate");
  return inOrder(Object.values(TASK_FILES), (file) =>
    tx.writeFile(local, `checkpoints/${name}/${file}`, files.get(file) ?? ""),
  );
}

async function keepAsItIs(tx: Transaction, copy: TaskCopy): Promise<void> {
  if (await holds(tx, copy)) return;
  const address = await freeAddress(tx, copy);
  for (const [name, content] of copy.files) await tx.writeFile(address, name, content);
}

/** Whether an earlier run has stored this copy, perhaps under a suffix. */
async function holds(tx: Transaction, { place, slug, files }: TaskCopy): Promise<boolean> {
  const places = place === "current" ? (["current", "open"] as const) : [place];
  for (let n = 1; ; n++) {
    const found = await inOrder(places, (each) => tx.readFolder({ place: each, slug: nthName(slug, n) }));
    if (found.some((there) => isSame(there, files))) return true;
    if (found.at(-1)?.size === 0) return false;
  }
}

/** Plan mode in either is Plan mode, logs are interleaved, and token totals are added up. */
async function mergeState(from: StoredScope, to: StoredScope, { source, sourceIsLive }: MergeOptions): Promise<void> {
  const { mode, records, logs } = await readScopeState(from);
  await to.store.transact(to.scope, async (tx) => {
    if (sourceIsLive && (mode === "plan" || (await tx.isEmpty()))) await tx.writeMode(mode);
    const existing = new Set((await tx.listRecords()).map(({ kind, name }) => `${kind}/${name}`));
    for (const stored of records) {
      if (stored.kind === "months") await addMonth(tx, stored, source);
      else if (sourceIsLive || !existing.has(`${stored.kind}/${stored.name}`)) await tx.putRecord(stored);
    }
    for (const { log, entries } of logs) {
      const there = await tx.readLog(log);
      const known = new Set(there.map((entry) => JSON.stringify(entry)));
      const added = entries.filter((entry) => !known.has(JSON.stringify(entry)));
      const byTime = (a: { ts: string }, b: { ts: string }): number => Date.parse(a.ts) - Date.parse(b.ts) || 0;
      if (added.length > 0) await tx.replaceLog(log, [...there, ...added].sort(byTime));
    }
  });
}

/** What this source has added is noted beside the total, so that a second run does not count it again. */
async function addMonth(tx: Transaction, { name: month, record }: StoredRecord, source: string): Promise<void> {
  const share = `${month} from ${source}`;
  const counted = (await tx.readRecord("months", share)) ?? NO_TOKENS;
  const tokens: Tokens = { ...NO_TOKENS, ...record };
  const more = (key: keyof Tokens): number => Math.max(0, tokens[key] - counted[key]);
  const total = addTokens((await tx.readRecord("months", month)) ?? NO_TOKENS, {
    input: more("input"),
    cached: more("cached"),
    output: more("output"),
  });
  await tx.writeRecord("months", share, tokens);
  await tx.writeRecord("months", month, total);
}
