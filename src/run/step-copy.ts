import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ignoring } from "../errors/expected.js";
import { Copy, looseCommit } from "../git/copy.js";
import { GitError, runGit } from "../git/git.js";
import { changedFiles } from "../git/snapshots/compare.js";
import { leftOutOf } from "../git/snapshots/left-out.js";
import { fromRaw, splitPaths } from "../git/snapshots/repository.js";
import { installedPackages, missingFrom } from "./packages.js";

/** The copy of the user's checkout in which a job's agents and checks work. The job keeps it from step to step. */
export class StepCopy extends Copy {
  /** The code that the step's changes stand on. */
  base = "";
  /** The commit that holds `base`, and its files that the user's last commit lacks. */
  #start = { commit: "", uncommitted: [] as string[] };
  /** What was there when the step began, and is in no snapshot. */
  #leftOut: string[] = [];
  /** The packages that it began with, or that the user has heard of. */
  #packages?: Set<string>;

  /** What has been installed here since this was last asked, and is not in the user's checkout. */
  async newPackages(): Promise<string[]> {
    const present = await installedPackages(this);
    const added = [...present].filter((each) => !this.#packages?.has(each));
    this.#packages = present;
    return missingFrom(this.original, added);
  }

  /** It goes on with the unfinished work in `patch`, unless that no longer fits. */
  async begin(patch?: string): Promise<void> {
    this.#packages ??= await installedPackages(this);
    await this.#commitBase();
    this.#leftOut = leftOutOf(this.repository, this.base).filter((path) => existsSync(join(this.top, fromRaw(path))));
    if (!patch || !existsSync(patch)) return;
    const input = readFileSync(patch);
    await this.repository.git(["apply", "--whitespace=nowarn"], { input }).catch(ignoring(GitError));
  }

  /**
   * Takes its present files for the step's base, and commits them on no branch. Otherwise an agent's `git reset`,
   * `git clean` or `git stash` would make it a change of the step's to undo the user's uncommitted work.
   */
  async #commitBase(): Promise<void> {
    this.base = await this.snapshot();
    const files = await this.repository.git(["ls-tree", "-r", "-z", "--name-only", this.base]);
    await runGit(["update-index", "--add", "--replace", "-z", "--stdin"], { cwd: this.top, input: files });
    await this.git("add", "--update");
    const [tree, head] = [await this.git("write-tree"), await this.git("rev-parse", "HEAD")];
    const changed = ["diff-tree", "-r", "-z", "--name-only", "--diff-filter=AM", head, tree];
    const isCommitted = tree === (await this.git("rev-parse", "HEAD^{tree}"));
    const commit = isCommitted ? head : await looseCommit(this.top, "-p", head, "-m", "Uncommitted work", tree);
    this.#start = { commit, uncommitted: splitPaths(await runGit(changed, { cwd: this.top })).map(fromRaw) };
    await this.git("update-ref", "--no-deref", "HEAD", commit);
  }

  /** Begins again on `base`, with the files of `tree`. */
  async reset(base: string, tree = base): Promise<void> {
    await this.moveTo(base);
    await this.#commitBase();
    await this.restore(tree);
  }

  /** The code that an agent has left, whatever it has committed. There is none if it has gone to other history. */
  async collect(): Promise<string | undefined> {
    if (await this.git("rev-list", "-1", `HEAD..${this.#start.commit}`, "--")) return undefined;
    await this.git("update-ref", "--no-deref", "HEAD", this.#start.commit);
    await this.git("reset", "--quiet");
    return this.snapshot();
  }

  /** The files that `tree` deletes, and that git could not give back. */
  async uncommittedDeletions(tree: string): Promise<string[]> {
    return (await changedFiles(this.repository, this.base, tree))
      .flatMap(({ kind, path }) => (kind === "deleted" ? fromRaw(path) : []))
      .filter((path) => this.#start.uncommitted.includes(path));
  }

  async hasChanges(): Promise<boolean> {
    return (await this.snapshot()) !== this.base;
  }

  async putBack(paths: readonly string[]): Promise<void> {
    await this.git("--literal-pathspecs", "checkout", "--quiet", "HEAD", "--", ...paths);
  }

  /** Gives the user what the step has made and no snapshot holds, such as a new key. It overwrites nothing. */
  handOverLeftOut(tree: string): void {
    for (const path of leftOutOf(this.repository, tree).filter((each) => !this.#leftOut.includes(each))) {
      const [from, to] = [join(this.top, fromRaw(path)), join(this.original.top, fromRaw(path))];
      if (existsSync(from)) cpSync(from, to, { recursive: true, force: false, verbatimSymlinks: true });
    }
  }
}
