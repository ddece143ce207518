import { cpSync, existsSync } from "node:fs";
import { join, relative } from "node:path";
import { changedFiles, patchBetween } from "../git/snapshots/compare.js";
import { leftOutOf } from "../git/snapshots/left-out.js";
import { fromRaw, type SnapshotRepository } from "../git/snapshots/repository.js";
import { planRestoration, restoreFiles } from "../git/snapshots/restore.js";
import { takeSnapshot } from "../git/snapshots/take-snapshot.js";
import { PERSONS_SNAPSHOT_MS } from "../proof/reviewed-task.js";

/** The files that an agent works on: the user's checkout, or a job's worktree. Outside git it has no snapshots. */
export class WorkingCopy {
  /** Where agents and checks start. */
  readonly home: string;
  readonly repository: SnapshotRepository | undefined;
  /** Taskkeel's own files and the plan file, from the top. */
  readonly excluded: readonly string[];

  constructor(home: string, repository: SnapshotRepository | undefined, excluded: readonly string[]) {
    this.home = home;
    this.repository = repository;
    this.excluded = excluded;
  }

  /** The same folder of another checkout. */
  in(other: SnapshotRepository): WorkingCopy {
    const below = relative(this.repository?.checkout.top ?? this.home, this.home);
    return new WorkingCopy(join(other.checkout.top, below), other, this.excluded);
  }

  async snapshot(): Promise<string | undefined> {
    return this.repository && takeSnapshot(this.repository, this.excluded, AbortSignal.timeout(PERSONS_SNAPSHOT_MS));
  }

  /** `present` is its latest snapshot. Returns the files that it has left alone. */
  async restore(tree: string | undefined, present: string | undefined): Promise<string[]> {
    if (!this.repository || !tree || !present || tree === present) return [];
    const restoration = await planRestoration(this.repository, present, tree);
    await restoreFiles(this.repository, restoration);
    return restoration.leftAlone.map(fromRaw);
  }

  /** Copies what its snapshot `tree` has left out, such as a new key, to another checkout. It overwrites nothing. */
  copyLeftOut(tree: string, { repository: target }: WorkingCopy): void {
    if (!this.repository || !target) return;
    for (const path of leftOutOf(this.repository, tree).map(fromRaw)) {
      const [from, to] = [join(this.repository.checkout.top, path), join(target.checkout.top, path)];
      if (existsSync(from)) cpSync(from, to, { recursive: true, force: false, verbatimSymlinks: true });
    }
  }

  async changesBetween(from?: string, to?: string): Promise<{ files: string[]; patch: Buffer } | undefined> {
    if (!this.repository || !from || !to || from === to) return undefined;
    const files = (await changedFiles(this.repository, from, to)).map(({ path }) => fromRaw(path));
    return { files, patch: await patchBetween(this.repository, from, to, true) };
  }
}
