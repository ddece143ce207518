import { isDeepStrictEqual } from "node:util";
import { skipUnusable } from "../errors/unusable.js";
import type { LocalizedText } from "../messages/index.js";
import { sessionName } from "../store/contract/sessions.js";
import type { TaskAddress } from "../store/contract/tasks.js";
import type { Transaction } from "../store/store.js";
import { rebuildIndex } from "../task/open-tasks.js";
import { isOpen, locationOf } from "../task/rules/task.js";
import type { Runtime } from "../workspace/context.js";
import { withTransaction } from "../workspace/transaction.js";
import { copySessions } from "./copy-sessions.js";
import { receiveTask, VERSIONS_FILE } from "./handoff.js";
import { inOrder, isSame, readCopies, readScopeState, type StoredScope, type TaskCopy } from "./task-copy.js";

// Copies between stores. What the target holds in another form stays and is reported, unless handoff.ts knows better.

type OnProgress = (done: number, total: number) => void;

export class CopyReport {
  copied = 0;
  /** Already there, and the same. */
  present = 0;
  /** Tasks that were handed over, and replaced an earlier version of themselves. */
  updated = 0;
  /** Tasks that were changed in both places. The incoming version was stored `as` another task. */
  readonly forked: { slug: string; as: string }[] = [];
  /** What was left behind, and why. */
  readonly problems: LocalizedText[] = [];
}

export async function copyScope(from: StoredScope, to: Runtime, copyReport: CopyReport, onProgress?: OnProgress) {
  const differing = await copyState(from, to);
  const sessions = (await copySessions(from, to, false)).map((id) => `session/${sessionName(id)}`);
  for (const name of [...differing, ...sessions])
    copyReport.problems.push((m) => m.differsInTarget(`state/${name}`, to.scope));
  await copyTasks(from, to, copyReport, onProgress);
}

export async function copyTasks(from: StoredScope, to: Runtime, copyReport: CopyReport, onProgress?: OnProgress) {
  for await (const copies of readCopies(from, ({ phrase }) => copyReport.problems.push(phrase), onProgress))
    await writeCopies(copies, to, copyReport);
}

export async function writeCopies(copies: readonly TaskCopy[], to: Runtime, copyReport: CopyReport): Promise<void> {
  const outcomes = await withTransaction(to, {}, async (context) => {
    const { tx } = context;
    const outcomes = await inOrder(copies, async (copy) =>
      copy.ref && copy.files.has(VERSIONS_FILE)
        ? receiveTask(context, copy.ref, copy.files)
        : { outcome: await writeCopy(tx, copy), slug: copy.slug },
    );
    if (copies.some(isOpen) && (await tx.readRecord("indexes", "open"))) await rebuildIndex(tx);
    return outcomes;
  });
  for (const [index, copy] of copies.entries()) {
    const { outcome, slug = "" } = outcomes[index] ?? {};
    if (outcome === "differs") copyReport.problems.push((m) => m.differsInTarget(locationOf(copy), to.scope));
    else if (outcome === "forked") copyReport.forked.push({ slug: copy.slug, as: slug });
    else if (outcome) copyReport[outcome]++;
  }
}

/** Where the target has the task, or else where it should go. */
async function addressFor(tx: Transaction, { place, slug, ref, neighbours, files }: TaskCopy): Promise<TaskAddress> {
  if (place === "archive" && (await tx.isArchived(slug))) return { place, slug };
  // It may have been archived or reopened there since an earlier copy.
  const found = ref && (await tx.findTask(ref).catch(skipUnusable));
  const isCopy = found && locationOf(found) !== locationOf({ place, slug }) && neighbours?.has(locationOf(found));
  const moved = isCopy ? undefined : found;
  if (place === "archive") return moved ?? { place, slug };

  const existing = moved ?? (await tx.findOpen(slug).catch(skipUnusable));
  const current = await tx.readFolder({ place: "current", slug });
  return existing ?? { place: current.size === 0 || isSame(current, files) ? place : "open", slug };
}

async function writeCopy(tx: Transaction, copy: TaskCopy): Promise<"copied" | "present" | "differs"> {
  const { files } = copy;
  const address = await addressFor(tx, copy);
  const there = await tx.readFolder(address);
  if (there.size > 0) return isSame(there, files) ? "present" : "differs";
  for (const [name, content] of files) await tx.writeFile(address, name, content);
  return "copied";
}

/** Returns the names of what differs in the target. */
async function copyState(from: StoredScope, to: StoredScope): Promise<Iterable<string>> {
  const { mode, records, logs } = await readScopeState(from);
  if (mode === "build" && records.length === 0 && logs.every(({ entries }) => entries.length === 0)) return [];

  return to.store.transact(to.scope, async (tx) => {
    const differing = new Set<string>();
    if (await tx.isEmpty()) await tx.writeMode(mode);
    else if ((await tx.readMode()) !== mode) differing.add("mode.json");

    const existing = new Map((await tx.listRecords()).map(({ kind, name, record }) => [`${kind}/${name}`, record]));
    for (const stored of records) {
      const there = existing.get(`${stored.kind}/${stored.name}`);
      if (!there) await tx.putRecord(stored);
      else if (!isDeepStrictEqual(there, stored.record)) differing.add(stored.kind);
    }
    for (const { log, entries } of logs) {
      const there = await tx.readLog(log);
      if (there.length === 0) for (const entry of entries) tx.appendLog(log, entry, entries.length);
      else if (!isDeepStrictEqual(there.slice(0, entries.length), entries)) differing.add(`${log}.jsonl`);
    }
    return differing;
  });
}
