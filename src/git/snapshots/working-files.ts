import { type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../errors/limits.js";
import { runGit } from "../git.js";
import { fromRaw, type SnapshotRepository, splitPaths, toRaw } from "./repository.js";
import { looksSecret } from "./secret-files.js";
import { foldersOf, Spelling, statsOf } from "./spelling.js";

const SUBMODULE = "160000";
/** What a snapshot holds of untracked files in all. Each counts as at least a block, so that their number has a bound. */
const UNTRACKED_BYTES = 50 * 1024 * 1024;
const BLOCK_BYTES = 4096;

export interface WorkingFile {
  path: string;
  /** Keeping all the stats of many files would cost more than reading them. */
  stats: Pick<Stats, "size" | "mode" | "ino" | "mtimeMs" | "ctimeMs">;
  isLink: boolean;
  isTracked: boolean;
}

export interface WorkingFiles {
  files: WorkingFile[];
  /** The mode of each folder that has such files, by its path with a slash at the end. */
  folders: Map<string, number>;
  /** What is there, and is not to be stored. A folder ends in a slash. */
  leftOut: string[];
}

/** What belongs in a snapshot, under the names that it has on disk. `excluded` are files and folders, from the top. */
export async function workingFiles(
  repository: SnapshotRepository,
  excluded: readonly string[],
  signal: AbortSignal,
): Promise<WorkingFiles> {
  const listed = await listFiles(repository.checkout.top, "", signal);
  const spelling = new Spelling(repository);
  const unwanted = new Set(excluded.map((path) => spelling.of(toRaw(path))));
  const [found, folders, leftOut] = [new Map<string, WorkingFile>(), new Map<string, number>(), new Set<string>()];

  const entryAt = (path: string): { path: string; stats: Stats } | undefined => {
    const start = path.lastIndexOf("/") + 1;
    const folder = folderAt(path.slice(0, start));
    if (folder === undefined) return undefined;
    try {
      const name = spelling.nameIn(folder, path.slice(start));
      const stats = name && !unwanted.has(folder + name) && statsOf(repository, folder + name);
      return stats ? { path: folder + name, stats } : undefined;
    } catch (error) {
      if (!folder || !isUnreadable(error)) throw error;
      leftOut.add(folder).add(path);
      return undefined;
    }
  };
  const spelled = new Map<string, string | undefined>([["", ""]]);
  /** There is none if it has become a file or a link. */
  const folderAt = (path: string): string | undefined => {
    if (spelled.has(path)) return spelled.get(path);
    const entry = entryAt(path.slice(0, -1));
    const folder = entry?.stats.isDirectory() ? `${entry.path}/` : undefined;
    if (entry && folder) folders.set(folder, entry.stats.mode);
    spelled.set(path, folder);
    return folder;
  };

  for (const [path, isTracked] of listed) {
    if (path.endsWith("/")) {
      if (!foldersOf(path).some((folder) => unwanted.has(folder.slice(0, -1)))) leftOut.add(path);
      continue;
    }
    const entry = entryAt(path);
    const isLink = entry?.stats.isSymbolicLink() === true;
    if (!entry || !(isLink || entry.stats.isFile()) || (!isTracked && found.has(entry.path))) continue;
    const { size, mode, ino, mtimeMs, ctimeMs } = entry.stats;
    found.set(entry.path, { path: entry.path, stats: { size, mode, ino, mtimeMs, ctimeMs }, isLink, isTracked });
  }

  const files = [...found.values()].filter(({ path, stats, isTracked }) => {
    const fits = isTracked
      ? stats.size <= LIMITS.trackedFileBytes
      : stats.size <= LIMITS.untrackedFileBytes && !looksSecret(path);
    if (!fits) leftOut.add(path);
    return fits;
  });
  const bulk = bulkOf(files);
  // The second form is the one that people are shown.
  for (const path of bulk) leftOut.add(path).add(path.replace(/\/$/, "/*"));
  const isKept = ({ path }: WorkingFile): boolean => ![path, ...foldersOf(path)].some((each) => bulk.has(each));
  return { files: bulk.size > 0 ? files.filter(isKept) : files, folders, leftOut: [...leftOut] };
}

export function isUnreadable(error: unknown): boolean {
  return ["EACCES", "EPERM", "EBUSY", "ENOENT", "EISDIR"].includes((error as NodeJS.ErrnoException).code ?? "");
}

/** The heaviest untracked folders and files, such as a build that nobody has ignored, without which the rest fits. */
function bulkOf(files: readonly WorkingFile[]): Set<string> {
  const weightOf = ({ stats }: WorkingFile): number => Math.max(stats.size, BLOCK_BYTES);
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
 * Asks the user's own repository, which knows what is ignored. Each path comes with whether it is tracked. A
 * path that ends in a slash is a repository whose files are not followed.
 */
async function listFiles(top: string, prefix: string, signal: AbortSignal): Promise<Map<string, boolean>> {
  const args = ["-c", "core.fsmonitor=false", "ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard"];
  const files = new Map<string, boolean>();
  for (const entry of splitPaths(await runGit(args, { cwd: join(top, fromRaw(prefix)), signal }))) {
    const isTracked = !entry.startsWith("? ");
    const path = prefix + entry.slice(isTracked ? entry.indexOf("\t") + 1 : 2);
    const isRepository = isTracked ? entry.startsWith(SUBMODULE, 2) : path.endsWith("/");
    if (!isRepository) {
      files.set(path, isTracked);
      continue;
    }
    const folder = path.replace(/\/?$/, "/");
    const dotGit = statSync(join(top, fromRaw(folder), ".git"), { throwIfNoEntry: false });
    // An untracked one with only a file there is a worktree, which has snapshots of its own.
    if (!dotGit || (!isTracked && !dotGit.isDirectory())) files.set(folder, isTracked);
    else for (const [inner, tracked] of await listFiles(top, folder, signal)) files.set(inner, tracked);
  }
  return files;
}
