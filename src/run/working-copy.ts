import { changedFiles, patchBetween } from "../git/snapshots/compare.js";
import { mergeTrees } from "../git/snapshots/merge.js";
import { fromRaw, type SnapshotRepository } from "../git/snapshots/repository.js";
import { restoreTree } from "../git/snapshots/restore.js";
import { takeSnapshot } from "../git/snapshots/take-snapshot.js";
import { PERSONS_SNAPSHOT_MS } from "../proof/reviewed-task.js";
import { installedPackages } from "./installed-packages.js";

/** The files of a git checkout, as snapshots. */
export class WorkingCopy {
  /** Where agents and checks start. */
  readonly home: string;
  readonly repository: SnapshotRepository;
  /** Taskkeel's own files and the plan file, from the top. */
  readonly excluded: readonly string[];

  constructor(home: string, repository: SnapshotRepository, excluded: readonly string[]) {
    this.home = home;
    this.repository = repository;
    this.excluded = excluded;
  }

  get top(): string {
    return this.repository.checkout.top;
  }

  snapshot(): Promise<string> {
    return takeSnapshot(this.repository, this.excluded, AbortSignal.timeout(PERSONS_SNAPSHOT_MS));
  }

  /** `environment` is the Python one that is active there. */
  packages(environment = process.env.VIRTUAL_ENV): Promise<Set<string>> {
    return installedPackages(this.top, environment);
  }

  /** `present` is its latest snapshot. Returns the files that it has left alone. */
  async restore(tree: string, present?: string): Promise<string[]> {
    return restoreTree(this.repository, present ?? (await this.snapshot()), tree);
  }

  /** There is none if they conflict. It touches no file. */
  merge(base: string, theirs: string, onto: string): Promise<string | undefined> {
    return mergeTrees(this.repository, { base, theirs, onto });
  }

  async changesBetween(from: string, to: string): Promise<{ files: string[]; patch: Buffer } | undefined> {
    const files = (await changedFiles(this.repository, from, to)).map(({ path }) => fromRaw(path));
    return files.length > 0 ? { files, patch: await patchBetween(this.repository, from, to, true) } : undefined;
  }
}
