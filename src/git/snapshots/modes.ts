import type { SnapshotRepository } from "./repository.js";

// Git knows only whether a file is executable, and a private file must not become a public one. So the permissions are
// noted beside each tree: those that most files have under the empty path, and the others by their own.

export type Modes = Map<string, number>;

export interface PathMode {
  path: string;
  mode: number;
}

const USUAL = 0o644;

export function readModes(repository: SnapshotRepository, name: string): Modes {
  return new Map(JSON.parse(repository.read(`modes/${name}`)?.toString() ?? "[]"));
}

export function writeModes(repository: SnapshotRepository, name: string, modes: Modes): void {
  repository.write(`modes/${name}`, JSON.stringify([...modes]));
}

/** `mode` for something that is executable, or is not. */
export function withExecution(mode: number, isExecutable: boolean): number {
  if (Boolean(mode & 0o100) === isExecutable) return mode & 0o7777;
  return (mode & 0o666) | (isExecutable ? (mode & 0o444) >> 2 : 0);
}

/** What both allow. The second decides whether it is executable. */
export function stricter(first: number | undefined, second: number): number {
  return first === undefined ? second & 0o7777 : withExecution(first, Boolean(second & 0o100)) & second;
}

/** The same files may be seen with other permissions later, or in another worktree. The stricter ones hold. */
export function noteModes(repository: SnapshotRepository, tree: string, seen: readonly PathMode[]): void {
  const noted = readModes(repository, tree);
  const modes =
    noted.size > 0
      ? seen.map(({ path, mode }) => ({ path, mode: stricter(noted.get(path) ?? noted.get(""), mode) }))
      : seen;
  const counts = new Map<number, number>();
  for (const { path, mode } of modes)
    if (!path.endsWith("/")) counts.set(mode & 0o666, (counts.get(mode & 0o666) ?? 0) + 1);
  const [usual = USUAL] = [...counts].sort(([, a], [, b]) => b - a)[0] ?? [];
  const unusual = modes
    .filter(({ mode }) => (mode & 0o7777) !== withExecution(usual, Boolean(mode & 0o100)))
    .map(({ path, mode }) => [path, mode & 0o7777] as const);
  if (usual !== USUAL || unusual.length > 0 || noted.size > 0)
    writeModes(repository, tree, new Map([["", usual], ...unusual]));
}
