import { ignoring } from "../errors/expected.js";
import { GitError, gitText } from "./git.js";
import { patchBetween } from "./snapshots/compare.js";
import { readModes, stricter, writeModes } from "./snapshots/modes.js";
import { fromRaw, type SnapshotRepository } from "./snapshots/repository.js";
import { planRestoration, restoreFiles } from "./snapshots/restore.js";
import { takeSnapshot } from "./snapshots/take-snapshot.js";

export const APPLY_TO_INDEX = ["apply", "--cached", "--3way", "--whitespace=nowarn"];
const SNAPSHOT_MS = 10 * 60_000;

/** The files of a git checkout, as snapshots. */
export class WorkingCopy {
  readonly repository: SnapshotRepository;
  readonly top: string;
  /** What is no part of the code, such as the plan file, from the top. */
  readonly excluded: readonly string[];

  constructor(repository: SnapshotRepository, excluded: readonly string[] = []) {
    this.repository = repository;
    this.top = repository.checkout.top;
    this.excluded = excluded;
  }

  snapshot(): Promise<string> {
    return takeSnapshot(this.repository, this.excluded, AbortSignal.timeout(SNAPSHOT_MS));
  }

  /** Turns the files into `tree`, and returns those that it has left alone. `latest` saves it a snapshot. */
  async restore(tree: string, latest?: string): Promise<string[]> {
    const present = latest ?? (await this.snapshot());
    if (tree === present) return [];
    const restoration = await planRestoration(this.repository, present, tree);
    await restoreFiles(this.repository, restoration);
    return restoration.leftAlone.map(fromRaw);
  }

  /** The tree `onto` with the changes from `base` to `theirs`. There is none if they conflict. It touches no file. */
  async merge(base: string, theirs: string, onto: string): Promise<string | undefined> {
    const { repository } = this;
    if (base === onto || theirs === onto) return theirs;
    if (base === theirs) return onto;
    const patch = await patchBetween(repository, base, theirs, true);
    if (patch.length === 0) return onto;
    const merged = await repository.editTree(onto, APPLY_TO_INDEX, patch).catch(ignoring(GitError));
    if (!merged) return undefined;
    const modes = readModes(repository, merged);
    for (const [path, mode] of [onto, theirs].flatMap((tree) => [...readModes(repository, tree)]))
      modes.set(path, stricter(modes.get(path), mode));
    writeModes(repository, merged, modes);
    return merged;
  }

  git(...args: string[]): Promise<string> {
    return gitText(args, { cwd: this.top });
  }
}
