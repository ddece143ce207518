import { type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { hasCode } from "../../errors/expected.js";
import { LIMITS } from "../../errors/limits.js";
import { runGit } from "../git.js";
import type { PathMode } from "./modes.js";
import { fromRaw, type SnapshotRepository, splitPaths, toRaw } from "./repository.js";
import { looksSecret } from "./secret-files.js";
import { foldersOf, Spelling, statsOf, UNREADABLE } from "./spelling.js";

const SUBMODULE = "160000";
/** What a snapshot holds of untracked files in all. Each counts as at least a block, so that their number has a bound. */
const UNTRACKED_BYTES = 50 * 1024 * 1024;
const BLOCK_BYTES = 4096;

/** Of `ino` and the times, it has the low 32 bits. They tell a change, and take no memory of their own. */
export interface WorkingFile extends PathMode {
  size: number;
  ino: number;
  mtime: number;
  ctime: number;
  isTracked: boolean;
  /** Otherwise it could change again within the same tick of the file system's clock, and keep these numbers. */
  isSettled: boolean;
}

type Listed = Pick<WorkingFile, "path" | "isTracked">;

interface WorkingFiles {
  /** Sorted by path. */
  files: WorkingFile[];
  /** The folders that have such files, each with a slash at its end. */
  folders: PathMode[];
  /** What is there, and is not to be stored. A folder ends in a slash. */
  leftOut: string[];
  /** What has the name of a secret and is not tracked, also if it is ignored, in the folders that have listed files. */
  secrets: string[];
}

/** What belongs in a snapshot, under the names that it has on disk. `excluded` are files and folders, from the top. */
export async function workingFiles(
  repository: SnapshotRepository,
  excluded: readonly string[],
  signal: AbortSignal,
): Promise<WorkingFiles> {
  const began = Date.now();
  const listed = await listFiles(repository.checkout.top, "", signal);
  const spelling = new Spelling(repository);
  const unwanted = new Set(excluded.map((path) => spelling.of(toRaw(path))));
  const [found, folders, leftOut]: [WorkingFile[], PathMode[], Set<string>] = [[], [], new Set()];

  const entryAt = (listedPath: string): { path: string; stats: Stats } | undefined => {
    const start = listedPath.lastIndexOf("/") + 1;
    const folder = folderAt(listedPath.slice(0, start));
    if (!folder) return undefined;
    try {
      const name = spelling.nameIn(folder.path, listedPath.slice(start));
      if (!name) return undefined;
      folder.unlisted ??= new Set(spelling.namesIn(folder.path));
      folder.unlisted.delete(name);
      const path = folder.path + name;
      const stats = !unwanted.has(path) && statsOf(repository, path);
      return stats ? { path, stats } : undefined;
    } catch (error) {
      if (!folder.path || !hasCode(error, ...UNREADABLE)) throw error;
      leftOut.add(folder.path).add(listedPath);
      return undefined;
    }
  };
  type Folder = { path: string; unlisted?: Set<string> };
  const spelled = new Map<string, Folder | null>([["", { path: "" }]]);
  /** There is none if it has become a file or a link. */
  const folderAt = (path: string): Folder | null => {
    let folder = spelled.get(path);
    if (folder !== undefined) return folder;
    const entry = entryAt(path.slice(0, -1));
    folder = entry?.stats.isDirectory() ? { path: `${entry.path}/` } : null;
    if (entry && folder) folders.push({ path: folder.path, mode: entry.stats.mode });
    spelled.set(path, folder);
    return folder;
  };

  for (const { path, isTracked } of listed) {
    if (path.endsWith("/")) {
      if (!foldersOf(path).some((folder) => unwanted.has(folder.slice(0, -1)))) leftOut.add(path);
      continue;
    }
    const entry = entryAt(path);
    if (!entry || !(entry.stats.isFile() || entry.stats.isSymbolicLink())) continue;
    const { size, mode, ino, mtimeMs, ctimeMs } = entry.stats;
    const isSettled = began - Math.max(ctimeMs, mtimeMs) > (mtimeMs % 1000 === 0 ? 2000 : 50);
    found.push({
      path: entry.path,
      size,
      mode,
      ino: ino | 0,
      mtime: mtimeMs | 0,
      ctime: ctimeMs | 0,
      isTracked,
      isSettled,
    });
  }

  const secrets = [...spelled.values()]
    .flatMap((folder) => [...(folder?.unlisted ?? [])].map((name) => folder?.path + name))
    .filter(looksSecret);
  // A file is listed more than once during a merge, or under two spellings. Its tracked entry comes first, and counts.
  found.sort((a, b) => (a.path < b.path ? -1 : a.path > b.path ? 1 : Number(b.isTracked) - Number(a.isTracked)));
  const files = found.filter(({ path, size, isTracked }, index) => {
    if (index > 0 && found[index - 1]?.path === path) return false;
    const isSecret = !isTracked && looksSecret(path);
    if (isSecret) secrets.push(path);
    const fits = !isSecret && size <= (isTracked ? LIMITS.trackedFileBytes : LIMITS.untrackedFileBytes);
    if (!fits) leftOut.add(path);
    return fits;
  });
  const bulk = bulkOf(files);
  // The second form is the one that people are shown.
  for (const path of bulk) leftOut.add(path).add(path.replace(/\/$/, "/*"));
  const isKept = ({ path }: WorkingFile): boolean => ![path, ...foldersOf(path)].some((each) => bulk.has(each));
  return { files: bulk.size > 0 ? files.filter(isKept) : files, folders, leftOut: [...leftOut], secrets };
}

/** The heaviest untracked folders and files, such as a build that nobody has ignored, without which the rest fits. */
function bulkOf(files: readonly WorkingFile[]): Set<string> {
  const weightOf = ({ size }: WorkingFile): number => Math.max(size, BLOCK_BYTES);
  const untracked = files.filter(({ isTracked }) => !isTracked);
  let excess = untracked.reduce((sum, file) => sum + weightOf(file), -UNTRACKED_BYTES);
  const bulk = new Set<string>();
  if (excess <= 0) return bulk;

  const tracked = new Set(files.flatMap(({ path, isTracked }) => (isTracked ? foldersOf(path) : [])));
  const weights = new Map<string, number>();
  for (const file of untracked)
    for (const path of [...foldersOf(file.path), file.path])
      if (!tracked.has(path)) weights.set(path, (weights.get(path) ?? 0) + weightOf(file));
  // A new package is not left out for the sake of the build inside it.
  for (const [path, weight] of [...weights])
    if (path.endsWith("/") && weight > UNTRACKED_BYTES)
      for (const outer of foldersOf(path).slice(0, -1)) weights.delete(outer);

  for (const [path, weight] of [...weights].sort(([, a], [, b]) => b - a)) {
    if (excess <= 0) break;
    if (foldersOf(path).some((folder) => bulk.has(folder))) continue;
    bulk.add(path);
    excess -= weight;
  }
  return bulk;
}

/**
 * Asks the user's own repository, which knows what is ignored. A
 * path that ends in a slash is a repository whose files are not followed.
 */
async function listFiles(top: string, prefix: string, signal: AbortSignal): Promise<Listed[]> {
  const args = ["-c", "core.fsmonitor=false", "ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard"];
  const files: Listed[] = [];
  for (const entry of splitPaths(await runGit(args, { cwd: join(top, fromRaw(prefix)), signal }))) {
    const isTracked = !entry.startsWith("? ");
    const path = prefix + entry.slice(isTracked ? entry.indexOf("\t") + 1 : 2);
    const isRepository = isTracked ? entry.startsWith(SUBMODULE, 2) : path.endsWith("/");
    if (!isRepository) {
      files.push({ path, isTracked });
      continue;
    }
    const folder = path.replace(/\/?$/, "/");
    const dotGit = statSync(join(top, fromRaw(folder), ".git"), { throwIfNoEntry: false });
    // An untracked one with only a file there is a worktree, which has snapshots of its own.
    if (!dotGit || (!isTracked && !dotGit.isDirectory())) files.push({ path: folder, isTracked });
    else for (const inner of await listFiles(top, folder, signal)) files.push(inner);
  }
  return files;
}
