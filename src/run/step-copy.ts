import { cpSync, existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { ignoring } from "../errors/expected.js";
import { type Copy, looseCommit, openCopy } from "../git/copy.js";
import { GitError, gitText, runGit } from "../git/git.js";
import { changedFiles } from "../git/snapshots/compare.js";
import { leftOutOf } from "../git/snapshots/left-out.js";
import { fromRaw, splitPaths } from "../git/snapshots/repository.js";
import { WorkingCopy } from "./working-copy.js";

/** The copy of the user's checkout in which a job's agents and checks work. The job keeps it from step to step. */
export class StepCopy extends WorkingCopy {
  readonly env: Copy["env"];
  readonly relocate: Copy["relocate"];
  /** The code that the step's changes stand on. */
  base = "";
  readonly #copy: Copy;
  readonly #checkout: WorkingCopy;
  /** The commit that holds `base`, and its files that the user's last commit lacks. */
  #start = { commit: "", uncommitted: [] as string[] };
  /** What was there when the step began, and is in no snapshot. */
  #leftOut: string[] = [];
  /** The packages that it began with, or that the user has been told of. */
  #known?: Set<string>;

  static async open(checkout: WorkingCopy, tree: string): Promise<StepCopy> {
    return new StepCopy(checkout, await openCopy(checkout.repository, tree, "run"));
  }

  private constructor(checkout: WorkingCopy, copy: Copy) {
    super(join(copy.folder, relative(checkout.top, checkout.home)), copy.repository, checkout.excluded);
    [this.#copy, this.#checkout, this.env, this.relocate] = [copy, checkout, copy.env, copy.relocate];
  }

  /** Gives it these files, and the plan file to read. */
  async moveTo(tree: string): Promise<void> {
    await this.#copy.moveTo(tree);
    mkdirSync(this.home, { recursive: true });
    for (const path of this.excluded)
      if (statSync(join(this.#checkout.top, path), { throwIfNoEntry: false })?.isFile())
        cpSync(join(this.#checkout.top, path), join(this.top, path), { dereference: true });
  }

  override packages(): Promise<Set<string>> {
    return super.packages(this.env.VIRTUAL_ENV);
  }

  /** What has been installed here since this was last asked, and is not in the user's checkout. */
  async newPackages(): Promise<string[]> {
    const [known, present, users] = [this.#known, await this.packages(), await this.#checkout.packages()];
    this.#known = present;
    return [...present].filter((each) => !known?.has(each) && !users.has(each));
  }

  /** It goes on with the unfinished work in `patch`, unless that no longer fits. */
  async begin(patch?: string): Promise<void> {
    this.#known ??= await this.packages();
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

  async putBack(paths: readonly string[]): Promise<void> {
    await this.git("--literal-pathspecs", "checkout", "--quiet", "HEAD", "--", ...paths);
  }

  /** Gives the user what the step has made and no snapshot holds, such as a new key. It overwrites nothing. */
  handOverLeftOut(tree: string): void {
    for (const path of leftOutOf(this.repository, tree).filter((each) => !this.#leftOut.includes(each))) {
      const [from, to] = [join(this.top, fromRaw(path)), join(this.#checkout.top, fromRaw(path))];
      if (existsSync(from)) cpSync(from, to, { recursive: true, force: false, verbatimSymlinks: true });
    }
  }

  git(...args: string[]): Promise<string> {
    return gitText(args, { cwd: this.top });
  }
}
