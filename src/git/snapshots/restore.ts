import { chmodSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, unlinkSync } from "node:fs";
import { join, posix } from "node:path";
import { runGit } from "../git.js";
import { compareTrees, type FileChange } from "./compare.js";
import { leftOutOf } from "./left-out.js";
import { type Modes, readModes, stricter, withExecution, writeModes } from "./modes.js";
import { joinPaths, nameFor, type SnapshotRepository, splitPaths } from "./repository.js";
import { folded, foldersOf, Spelling, statsOf } from "./spelling.js";

export interface Restoration {
  /** The tree to go back to. */
  tree: string;
  changes: FileChange[];
  /** Files that differ but stay, because one of the two snapshots does not know what they held. */
  leftAlone: string[];
}

/** Works out what it takes to turn the working files, whose snapshot is `present`, into `tree`. It changes nothing. */
export async function planRestoration(
  repository: SnapshotRepository,
  present: string,
  tree: string,
): Promise<Restoration> {
  const { changes: all, unknown } = await compareTrees(repository, present, tree);
  const doomed = all.flatMap(({ kind, path }) => (kind === "deleted" ? path : []));
  const ignoredThen = all.some(({ path }) => posix.basename(path) === ".gitignore")
    ? await ignoredIn(repository, tree, doomed)
    : [];
  const deleted = new Set(doomed);
  for (const path of ignoredThen) deleted.delete(path);
  const spelling = new Spelling(repository);
  const stays = ({ kind, path }: FileChange): boolean =>
    kind === "deleted" ? !deleted.has(path) : kind === "added" && isInTheWay(repository, spelling.of(path), deleted);
  const leftOut = leftOutOf(repository, present).filter((path) => !path.endsWith("/"));
  const leftAlone = [...new Set([...all.filter(stays).map(({ path }) => path), ...unknown, ...leftOut])].sort();
  return { tree, changes: all.filter((change) => !stays(change)), leftAlone };
}

export async function restoreFiles(repository: SnapshotRepository, { tree, changes }: Restoration): Promise<void> {
  const written = changes.flatMap(({ kind, path }) => (kind === "deleted" ? [] : path));
  const deleted = changes.flatMap(({ kind, path }) => (kind === "deleted" ? path : []));
  // A file that an interrupted rewind has written is no longer among the changes, but may still lack its mode.
  const unfinished = `unfinished-${nameFor(repository.checkout.id)}-${tree}`;
  const modes = new Map([...modesFor(repository, tree, written), ...readModes(repository, unfinished)]);
  writeModes(repository, unfinished, modes);

  await repository.withTemporary(async (index) => {
    await repository.git(["read-tree", tree], { index });
    // These go first, because a file that is to be written may be one of them under another spelling.
    for (const path of deleted) deleteFile(repository, path);
    respellFolders(repository, deleted, written);
    await repository.git(["checkout-index", "--force", "-z", "--stdin"], { index, input: joinPaths(written) });
  });

  for (const [path, mode] of modes) {
    const now = statsOf(repository, path.replace(/\/$/, ""));
    if (now && !now.isSymbolicLink())
      chmodSync(repository.fullPath(path), withExecution(mode, Boolean(now.mode & 0o100)));
  }
  rmSync(join(repository.folder, "modes", unfinished));
}

/** A file gets no permission that it lacked in the snapshot, or lacks now. A folder that is there stays as it is. */
function modesFor(repository: SnapshotRepository, tree: string, written: readonly string[]): Modes {
  const [noted, modes]: [Modes, Modes] = [readModes(repository, tree), new Map()];
  for (const path of [...written, ...new Set(written.flatMap(foldersOf))]) {
    const [then, now] = [noted.get(path) ?? noted.get(""), statsOf(repository, path.replace(/\/$/, ""))];
    const isFolder = path.endsWith("/");
    const mode =
      isFolder && now?.isDirectory() ? now.mode : !isFolder && now?.isFile() ? stricter(then, now.mode) : then;
    if (mode !== undefined) modes.set(path, mode);
  }
  return modes;
}

/** A folder whose name is to change only in its spelling is still there if it holds ignored files. */
function respellFolders(repository: SnapshotRepository, deleted: readonly string[], written: readonly string[]): void {
  const emptied = new Map(deleted.flatMap(foldersOf).map((folder) => [folded(folder), folder]));
  for (const folder of new Set(written.flatMap(foldersOf))) {
    if ((emptied.get(folded(folder)) ?? folder) === folder) continue;
    const path = folder.slice(0, -1);
    const onDisk = new Spelling(repository).of(path);
    if (onDisk !== path) renameSync(repository.fullPath(onDisk), repository.fullPath(path));
  }
}

/** Which of `paths` the .gitignore files of `tree` ignore. */
function ignoredIn(repository: SnapshotRepository, tree: string, paths: readonly string[]): Promise<string[]> {
  return repository.withTemporary(async (folder) => {
    const cwd = join(folder, "files");
    const options = { cwd, env: { ...repository.options(join(folder, "index")).env, GIT_WORK_TREE: cwd } };
    mkdirSync(cwd, { recursive: true });
    await runGit(["read-tree", tree], options);
    const ignoreFiles = await runGit(["ls-files", "-z", ":(glob)**/.gitignore"], options);
    await runGit(["checkout-index", "-z", "--stdin"], { ...options, input: ignoreFiles });
    // With ./ in front, a name that begins with a colon is no pattern.
    const input = joinPaths(paths.map((path) => `./${path}`));
    const ignored = await runGit(["check-ignore", "--no-index", "-z", "--stdin"], { ...options, input, accepts: [1] });
    return splitPaths(ignored).map((path) => path.slice(2));
  });
}

/** Whether writing `path` would destroy something that the present snapshot lacks, such as an ignored file. */
function isInTheWay(repository: SnapshotRepository, path: string, deleted: ReadonlySet<string>): boolean {
  const survives = (each: string): boolean => {
    const stats = statsOf(repository, each);
    if (!stats?.isDirectory()) return stats !== undefined && !deleted.has(each);
    return readdirSync(repository.fullPath(each), "latin1").some((name) => survives(`${each}/${name}`));
  };
  for (let end = path.indexOf("/"); end > 0; end = path.indexOf("/", end + 1))
    if (!statsOf(repository, path.slice(0, end))?.isDirectory()) return survives(path.slice(0, end));
  return survives(path);
}

function deleteFile(repository: SnapshotRepository, path: string): void {
  unlinkSync(repository.fullPath(path));
  for (const folder of foldersOf(path).reverse()) {
    if (readdirSync(repository.fullPath(folder)).length > 0) return;
    rmdirSync(repository.fullPath(folder.slice(0, -1)));
  }
}
