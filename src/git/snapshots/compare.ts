import { existsSync } from "node:fs";
import { GitError } from "../git.js";
import { notedDifferences } from "./latest.js";
import { leftOutOf, secretsAmong, unknownTo } from "./left-out.js";
import { fromRaw, isTreeId, type SnapshotRepository, splitPaths } from "./repository.js";

export interface FileChange {
  path: string;
  kind: "added" | "deleted" | "modified";
}

/** With its path as text for people. */
export function shownChange({ path, kind }: FileChange): FileChange {
  return { path: fromRaw(path), kind };
}

/** Leaves out secrets, and the files that only seem to come or go because one of the snapshots left them out. */
export async function changedFiles(
  repository: SnapshotRepository,
  from: string,
  to: string,
  signal?: AbortSignal,
): Promise<FileChange[]> {
  return (await compareTrees(repository, from, to, signal)).changes;
}

/** Their paths, as text for people. */
export async function changedPaths(...comparison: Parameters<typeof changedFiles>): Promise<string[]> {
  return (await changedFiles(...comparison)).map(({ path }) => fromRaw(path));
}

/** `unknown` are the paths that differ without being known to have changed. */
export async function compareTrees(
  repository: SnapshotRepository,
  from: string,
  to: string,
  signal?: AbortSignal,
): Promise<{ changes: FileChange[]; unknown: string[] }> {
  const all = await differences(repository, from, to, signal);
  const paths = all.map(({ path }) => path);
  const secrets = await secretsAmong(repository, paths);
  const wasLeftOut = { added: unknownTo(repository, from), deleted: unknownTo(repository, to), modified: () => false };
  const isUnknown = ({ path, kind }: FileChange): boolean => secrets.has(path) || wasLeftOut[kind](path);
  return {
    changes: all.filter((change) => !isUnknown(change)),
    unknown: all.filter(isUnknown).map(({ path }) => path),
  };
}

async function differences(
  repository: SnapshotRepository,
  from: string,
  to: string,
  signal?: AbortSignal,
): Promise<FileChange[]> {
  if (from === to) return [];
  const noted = notedDifferences(repository, from, to);
  if (noted)
    return noted.map(([path, before, after]) => ({ path, kind: !before ? "added" : after ? "modified" : "deleted" }));
  const fields = splitPaths(
    await repository.git(["diff-tree", "-r", "-z", "--name-status", ...checked(from, to), "--"], { signal }),
  );
  const kindOf = (letter?: string): FileChange["kind"] =>
    letter === "A" ? "added" : letter === "D" ? "deleted" : "modified";
  return fields.flatMap((path, index) => (index % 2 ? { path, kind: kindOf(fields[index - 1]) } : []));
}

/** In the form that `git apply` reads. Only a `binary` one has the content of files that are not text. */
export async function patchBetween(
  repository: SnapshotRepository,
  from: string,
  to: string,
  binary = false,
): Promise<Buffer> {
  const { changes, unknown } = await compareTrees(repository, from, to);
  // Naming a folder that was left out in place of its files keeps the command short.
  const folders = [from, to]
    .flatMap((tree) => leftOutOf(repository, tree))
    .filter((folder) => folder.endsWith("/") && !changes.some(({ path }) => path.startsWith(folder)));
  const hidden = new Set(unknown.map((path) => folders.find((folder) => path.startsWith(folder)) ?? path));
  const pathspecs = [...hidden].map((path) => `:(exclude,literal)${fromRaw(path)}`);
  const form = binary ? "--binary" : "--find-renames";
  return repository.git(["diff-tree", "-r", "--patch", form, ...checked(from, to), "--", ...pathspecs]);
}

/** There are none if either snapshot was never taken, or is gone. */
export async function pathsBetween(repository: SnapshotRepository, from = "", to = ""): Promise<string[]> {
  if (from === to || !(await hasTrees(repository, from, to))) return [];
  return (await changedFiles(repository, from, to)).map(({ path }) => path);
}

/** Whether all of these snapshots were taken, and are still there. */
export async function hasTrees(repository: SnapshotRepository, ...trees: (string | undefined)[]): Promise<boolean> {
  if (!trees.every((tree = "") => isTreeId(tree)) || !existsSync(repository.folder)) return false;
  const input = Buffer.from(`${trees.join("\n")}\n`);
  const found = await repository.git(["cat-file", "--batch-check"], { input, accepts: [128] });
  return found.toString().match(/ tree /g)?.length === trees.length;
}

/** The ids come from a state file, which anyone may have written. */
function checked(...trees: string[]): string[] {
  if (!trees.every(isTreeId)) throw new GitError(`Not a tree id: ${trees.join(" ")}`);
  return trees;
}
