import { readFileSync, readlinkSync } from "node:fs";
import { sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import { MAIN_CHECKOUT } from "../checkout.js";
import { noteLeftOut, noteTrackedSecrets } from "./left-out.js";
import { noteModes } from "./modes.js";
import { PackWriter } from "./pack.js";
import { HAS_POSIX_FILES, SnapshotRepository } from "./repository.js";
import { packIfDue } from "./upkeep.js";
import { isUnreadable, type WorkingFile, workingFiles } from "./working-files.js";

/** A checkout's latest snapshot, which spares reading the files that have not changed since. */
interface Latest {
  tree: string;
  /** The ids of its folders. */
  trees: string[];
  files: [path: string, stamp: string, id: string][];
}

interface Entry {
  path: string;
  mode: string;
  id: string;
}

/**
 * Stores the checkout's working files and returns their tree id. It starts one git, to learn what is ignored, and any
 * number can run at once. `listing` limits the wait for git. If `storing` cuts it off, the next one goes on from there.
 */
export async function takeSnapshot(
  repository: SnapshotRepository,
  excluded: readonly string[],
  listing: AbortSignal,
  storing = listing,
): Promise<string> {
  const began = Date.now();
  const { files, folders, leftOut } = await workingFiles(repository, excluded, listing);
  repository.create();
  // A new worktree has mostly the main checkout's files.
  const latest =
    readLatest(repository) ?? readLatest(new SnapshotRepository({ ...repository.checkout, id: MAIN_CHECKOUT }));
  const known = new Map(latest?.files.map((file) => [file[0], file]));
  const pack = new PackWriter(repository, latest ? [...latest.trees, ...latest.files.map(([, , id]) => id)] : []);

  const [entries, stamps]: [Entry[], Latest["files"]] = [[], []];
  let [read, isComplete] = [0, true];
  for (const file of files) {
    const { path, stats } = file;
    // The low 32 bits tell a change, and are much quicker to print.
    const stamp = `${stats.size} ${stats.mtimeMs | 0} ${stats.ctimeMs | 0} ${stats.ino | 0}`;
    let [, knownStamp, id] = known.get(path) ?? [];
    if (!id || knownStamp !== stamp) {
      if (++read % 64 === 0) await setImmediate();
      isComplete &&= !storing.aborted;
      if (!isComplete) continue;
      const content = contentOf(repository, file);
      id = content && pack.add("blob", content);
    }
    if (id) {
      entries.push({ path, mode: gitMode(file), id });
      stamps.push([path, hasSettled(stats, began) ? stamp : "", id]);
    } else leftOut.push(path);
  }

  const trees: string[] = [];
  entries.sort((a, b) => (a.path < b.path ? -1 : 1));
  const tree = addTree(pack, entries, 0, trees);
  pack.flush();
  if (read > 0 || tree !== latest?.tree) {
    repository.write(repository.latestRef, `${tree}\n`);
    repository.write(repository.cache, JSON.stringify({ tree, trees, files: stamps } satisfies Latest));
  }
  if (!isComplete) storing.throwIfAborted();

  noteLeftOut(repository, tree, leftOut);
  noteTrackedSecrets(repository, files);
  const modes = files.filter(({ isLink }) => !isLink).map(({ path, stats }): [string, number] => [path, stats.mode]);
  if (HAS_POSIX_FILES) noteModes(repository, tree, [...modes, ...folders]);
  if (tree !== latest?.tree)
    packIfDue(
      repository,
      files.reduce((sum, { stats }) => sum + stats.size, 0),
    );
  return tree;
}

/** Its objects are sure to be there only while the ref keeps them. */
function readLatest(repository: SnapshotRepository): Latest | undefined {
  const [tree, text] = [repository.latestRef, repository.cache].map((name) => repository.read(name)?.toString().trim());
  return text?.startsWith(`{"tree":"${tree}"`) && text.endsWith("]]}") ? JSON.parse(text) : undefined;
}

/** A file could change again within the same tick of the file system's clock, and keep its stamp. */
function hasSettled({ ctimeMs, mtimeMs }: WorkingFile["stats"], now: number): boolean {
  return now - Math.max(ctimeMs, mtimeMs) > (mtimeMs % 1000 === 0 ? 2000 : 50);
}

function gitMode({ stats, isLink }: WorkingFile): string {
  return isLink ? "120000" : HAS_POSIX_FILES && stats.mode & 0o100 ? "100755" : "100644";
}

function contentOf(repository: SnapshotRepository, { path, isLink }: WorkingFile): Buffer | undefined {
  try {
    const file = repository.fullPath(path);
    return isLink ? Buffer.from(readlinkSync(file, "latin1").replaceAll(sep, "/"), "latin1") : readFileSync(file);
  } catch (error) {
    if (isUnreadable(error)) return undefined;
    throw error;
  }
}

/** `entries` are sorted, and their first `depth` characters are the folder's path. `trees` gains each folder's id. */
function addTree(pack: PackWriter, entries: readonly Entry[], depth: number, trees: string[]): string {
  const lines: [head: string, id: string][] = [];
  for (let start = 0, entry = entries[0]; entry; entry = entries[start]) {
    const slash = entry.path.indexOf("/", depth);
    const first = start++;
    if (slash < 0) {
      lines.push([`${entry.mode} ${entry.path.slice(depth)}\0`, entry.id]);
      continue;
    }
    const folder = entry.path.slice(0, slash + 1);
    while (entries[start]?.path.startsWith(folder)) start++;
    lines.push([`40000 ${folder.slice(depth, -1)}\0`, addTree(pack, entries.slice(first, start), slash + 1, trees)]);
  }
  const content = Buffer.allocUnsafe(lines.reduce((sum, [head]) => sum + head.length + 20, 0));
  let end = 0;
  for (const [head, id] of lines) {
    end += content.write(head, end, "latin1");
    end += content.write(id, end, "hex");
  }
  const tree = pack.add("tree", content);
  trees.push(tree);
  return tree;
}
