import { existsSync, readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type GitOptions, startGit } from "../git.js";

interface Repository {
  folder: string;
  options(): GitOptions;
  write(name: string, content: string): void;
}

const MiB = 1024 * 1024;
/** What the snapshots may take beside one copy of the working files. */
const HISTORY_BYTES = 256 * MiB;
const PACKED_AFTER = { packs: 64, bytes: 64 * MiB };

/** Merges the packs once there are many. If the last merge came out above the bound, the older half of the snapshots goes. */
export function packIfDue(repository: Repository, projectBytes: number, historyBytes = HISTORY_BYTES): void {
  const packs = entriesOf(join(repository.folder, "objects/pack"))
    .filter((path) => path.endsWith(".pack"))
    .flatMap((path) => statSync(path, { throwIfNoEntry: false }) ?? []);
  const [merged, ...others] = packs.sort((a, b) => b.size - a.size);
  const isTooLarge =
    merged && merged.size > projectBytes + historyBytes && merged.mtimeMs > timeOf(join(repository.folder, "thinned"));
  if (isTooLarge) {
    const kept = keptSnapshots(repository).map((path) => ({ path, task: timeOf(dirname(path)), time: timeOf(path) }));
    kept.sort((a, b) => a.task - b.task || a.time - b.time);
    for (const { path } of kept.slice(0, Math.floor(kept.length / 2))) rmSync(path, { force: true });
    repository.write("thinned", "");
  }
  const newBytes = others.reduce((sum, { size }) => sum + size, 0);
  if (isTooLarge || others.length >= PACKED_AFTER.packs || newBytes > PACKED_AFTER.bytes) startPacking(repository);
}

const DAY_MS = 24 * 60 * 60 * 1000;
const KEPT_DAYS = 90;

/** Once a day, lets go of the snapshots of tasks that have not been open for a long time. `open` are folders of refs. */
export function expire(repository: Repository, open: readonly string[], now: Date): void {
  const { folder } = repository;
  const marker = join(folder, "collected");
  const daysOld = (path: string): number => (now.getTime() - timeOf(path)) / DAY_MS;
  if (!existsSync(marker) || daysOld(marker) < 1) return;
  for (const path of [marker, ...open.filter(existsSync)]) utimesSync(path, now, now);

  const inside = (...names: string[]): string[] => names.flatMap((name) => entriesOf(join(folder, name)));
  const remove = (paths: readonly string[], days: number): void => {
    for (const path of paths) if (daysOld(path) > days) rmSync(path, { recursive: true, force: true });
  };
  const caches = inside(".").filter((path) => /^(index|latest)-/.test(basename(path)));
  remove([...caches, ...inside("refs/tasks", "refs/latest")], KEPT_DAYS);
  const kept = new Set(keptSnapshots(repository).map((path) => basename(path)));
  const unused = inside("tmp", "modes", "skipped").filter((path) => !kept.has(path.slice(-40)));
  remove(unused, 7);
  startPacking(repository);
}

/** What the snapshots take on disk. */
export function bytesOnDisk({ folder }: Repository): number {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return paths.reduce((sum, path) => {
    const { blocks = 0, size = 0 } = statSync(join(folder, path), { throwIfNoEntry: false }) ?? {};
    return sum + Math.max(blocks * 512, size);
  }, 0);
}

/** It runs in the background, and git lets only one run at a time. What nothing keeps yet may be in use, so it gets an hour. */
function startPacking(repository: Repository): void {
  const settings = ["-c", "pack.threads=1", "-c", "pack.windowMemory=64m"];
  startGit([...settings, "gc", "--quiet", "--prune=1.hour.ago"], repository.options());
}

function keptSnapshots({ folder }: Repository): string[] {
  return entriesOf(join(folder, "refs/tasks")).flatMap(entriesOf);
}

function entriesOf(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
}

function timeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}
