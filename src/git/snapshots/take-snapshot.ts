import { constants, readFileSync, readlinkSync } from "node:fs";
import { sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import { unlessCode } from "../../errors/expected.js";
import { MAIN_CHECKOUT } from "../checkout.js";
import { type Difference, type Latest, noteTransition, readLatest, type StoredFile, writeLatest } from "./latest.js";
import { noteLeftOut, noteTrackedSecrets } from "./left-out.js";
import { noteModes } from "./modes.js";
import { PackWriter } from "./pack.js";
import { HAS_POSIX_FILES, SnapshotRepository } from "./repository.js";
import { Secrets } from "./secret-files.js";
import { foldersOf, UNREADABLE } from "./spelling.js";
import { packIfDue } from "./upkeep.js";
import { type WorkingFile, workingFiles } from "./working-files.js";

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
  const { files, folders, leftOut, secrets: named } = await workingFiles(repository, excluded, listing);
  repository.create();
  // A new worktree has mostly the main checkout's files.
  const latest =
    readLatest(repository) ?? readLatest(new SnapshotRepository({ ...repository.checkout, id: MAIN_CHECKOUT }));
  const known = latest?.files ?? [];
  const secrets = new Secrets(repository);
  secrets.note(named, (id) => known.some((file) => file.id === id));
  const pack = new PackWriter(repository);

  // Both lists are sorted, so one pass through them finds what differs.
  const [stored, read, differences]: [StoredFile[], StoredFile[], Difference[]] = [[], [], []];
  let [next, isComplete] = [0, true];
  const passDeleted = (before?: string): void => {
    for (let gone = known[next]; gone && (before === undefined || gone.path < before); gone = known[++next])
      differences.push([gone.path, entryOf(gone), ""]);
  };
  for (const file of files) {
    if (known[next]?.path !== file.path) passDeleted(file.path);
    const old = known[next]?.path === file.path ? known[next] : undefined;
    if (old && isUnchanged(old, file)) {
      stored.push(old);
      next++;
      continue;
    }
    if (read.length % 64 === 63) await setImmediate();
    isComplete &&= !storing.aborted;
    if (!isComplete) continue;
    const content = contentOf(repository, file);
    if (!content || (!file.isTracked && secrets.holds(file.path, content))) {
      leftOut.push(file.path);
      continue;
    }
    const fresh = { ...file, id: pack.add("blob", content, old?.id) };
    stored.push(fresh);
    read.push(fresh);
    if (old) next++;
    if (entryOf(old) !== entryOf(fresh)) differences.push([file.path, entryOf(old), entryOf(fresh)]);
  }
  passDeleted();

  const ids = { ...latest?.folders };
  for (const folder of new Set(differences.flatMap(([path]) => ["", ...foldersOf(path)]))) delete ids[folder];
  const tree = ids[""] ?? addTree(pack, stored, "", ids);
  pack.flush();
  noteTrackedSecrets(repository, read);
  if (read.length > 0 || tree !== latest?.tree) writeLatest(repository, { tree, folders: ids, files: stored });
  if (latest && tree !== latest.tree) noteTransition(repository, { from: latest.tree, to: tree, differences });
  if (!isComplete) storing.throwIfAborted();

  noteLeftOut(repository, tree, leftOut);
  if (HAS_POSIX_FILES) noteModes(repository, tree, [...stored.filter((file) => !isLink(file)), ...folders]);
  const bytes = stored.reduce((sum, { size }) => sum + size, 0);
  if (tree !== latest?.tree) packIfDue(repository, bytes);
  return tree;
}

function isUnchanged(old: WorkingFile, now: WorkingFile): boolean {
  const isSameFile = old.ino === now.ino && old.mode === now.mode && old.isTracked === now.isTracked;
  return old.isSettled && isSameFile && old.size === now.size && old.mtime === now.mtime && old.ctime === now.ctime;
}

function isLink({ mode }: WorkingFile): boolean {
  return (mode & constants.S_IFMT) === constants.S_IFLNK;
}

function gitMode(file: WorkingFile): string {
  return isLink(file) ? "120000" : HAS_POSIX_FILES && file.mode & 0o100 ? "100755" : "100644";
}

function entryOf(file: StoredFile | undefined): string {
  return file ? `${gitMode(file)} ${file.id}` : "";
}

function contentOf(repository: SnapshotRepository, file: WorkingFile): Buffer | undefined {
  const path = repository.fullPath(file.path);
  return unlessCode(UNREADABLE, () =>
    isLink(file) ? Buffer.from(readlinkSync(path, "latin1").replaceAll(sep, "/"), "latin1") : readFileSync(path),
  );
}

/** `files` are all those below `folder`, sorted. `ids` has the folders that are stored already, and gains the others. */
function addTree(pack: PackWriter, files: readonly StoredFile[], folder: string, ids: Latest["folders"]): string {
  const parts: Buffer[] = [];
  const add = (mode: string, name: string, id: string): void =>
    void parts.push(Buffer.from(`${mode} ${name}\0`, "latin1"), Buffer.from(id, "hex"));
  for (let start = 0, file = files[0]; file; file = files[start]) {
    const slash = file.path.indexOf("/", folder.length);
    const first = start++;
    if (slash < 0) {
      add(gitMode(file), file.path.slice(folder.length), file.id);
      continue;
    }
    const inner = file.path.slice(0, slash + 1);
    while (files[start]?.path.startsWith(inner)) start++;
    add("40000", inner.slice(folder.length, -1), ids[inner] ?? addTree(pack, files.slice(first, start), inner, ids));
  }
  ids[folder] = pack.add("tree", Buffer.concat(parts));
  return ids[folder];
}
