import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative, resolve } from "node:path";
import { realPath } from "../files/paths.js";
import { hasEnded, processMark } from "../process/process-mark.js";
import { checkoutAt } from "./checkout.js";
import { type CopyEnvironment, copyEnvironment } from "./copy-environment.js";
import { GitError, gitText, headCommit, runGit } from "./git.js";
import { leftOutOf } from "./snapshots/left-out.js";
import { fromRaw, joinPaths, nameFor, SnapshotRepository, splitPaths } from "./snapshots/repository.js";
import { WorkingCopy } from "./working-copy.js";

// Copies lie in the user's state folder. In the project, its test runners would find them. In .git, agents may not
// write. The temporary folder is often another file system, and is cleaned behind a long run's back.

const SUBMODULE = "160000";

/** A worktree that holds a snapshot's files, in which anything can be run without touching the user's checkout. */
export class Copy extends WorkingCopy {
  readonly original: WorkingCopy;
  readonly environment: CopyEnvironment;
  /** Where commands start. */
  readonly home: string;
  #isEmpty = true;

  /** `worktree` is from `addWorktree`. It has no files until the first `moveTo`. `home` is in the original. */
  constructor(original: WorkingCopy, worktree: SnapshotRepository, home = original.top) {
    super(worktree, original.excluded);
    this.original = original;
    this.environment = copyEnvironment(original.top, this.top);
    this.home = this.counterpartOf(home);
  }

  /** Gives it these files, and the checkout's present commit, index and excluded files. What git ignores stays. */
  async moveTo(tree: string): Promise<void> {
    const { top } = this.original;
    // A branch may have been checked out in the copy, and it must not be moved.
    await this.git("update-ref", "--no-deref", "HEAD", await headOf(top));
    // With the same files tracked, a snapshot holds the same files. Those of a submodule are plain files here.
    const entries = splitPaths(await runGit(["ls-files", "-z", "--stage"], { cwd: top }));
    await this.git("read-tree", "--empty");
    const input = joinPaths(entries.filter((entry) => !entry.startsWith(SUBMODULE)));
    await runGit(["update-index", "-z", "--index-info"], { cwd: this.top, input });
    await new WorkingCopy(this.repository).restore(tree);
    mkdirSync(this.home, { recursive: true });

    if (this.#isEmpty)
      this.environment.carryOver([...(await ignoredPaths(top)), ...leftOutOf(this.repository, tree).map(fromRaw)]);
    this.#isEmpty = false;
    for (const path of this.excluded)
      if (statSync(join(top, path), { throwIfNoEntry: false })?.isFile())
        cpSync(join(top, path), join(this.top, path), { dereference: true });
  }

  /** What stands here for a folder of the checkout. */
  counterpartOf(folder: string): string {
    return join(this.top, relative(realPath(this.original.top), realPath(folder)));
  }
}

/** `name` says what it is for, such as `verify`. Copies of that name which a killed process has left are removed. */
export async function addWorktree(repository: SnapshotRepository, name: string): Promise<SnapshotRepository> {
  const { top } = repository.checkout;
  const all = join(copiesFolder(), `${name}-${nameFor(top)}`);
  mkdirSync(all, { recursive: true, mode: 0o700 });
  for (const each of readdirSync(all))
    if (hasEnded(each.slice(0, each.lastIndexOf("_")))) await removeCopy(repository, join(all, each, basename(top)));

  // Some tools take a project's name from its folder.
  const folder = join(mkdtempSync(join(all, `${processMark()}_`)), basename(top));
  try {
    await runGit(["worktree", "add", "--quiet", "--detach", "--no-checkout", folder, await headOf(top)], { cwd: top });
    const worktree = repositoryAt(folder);
    if (!worktree) throw new GitError(`${folder} is not a worktree.`);
    return worktree;
  } catch (error) {
    await removeCopy(repository, folder);
    throw error;
  }
}

/** There is none if the copy is gone. */
export function repositoryAt(folder: string): SnapshotRepository | undefined {
  const checkout = checkoutAt(folder);
  return checkout && new SnapshotRepository(checkout);
}

export async function removeCopy({ checkout }: SnapshotRepository, folder: string): Promise<void> {
  if (!folder.startsWith(copiesFolder())) return;
  repositoryAt(folder)?.forgetCheckout();
  rmSync(dirname(folder), { recursive: true, force: true, maxRetries: 3 });
  // It exits with 128 if it had not got as far as adding the worktree.
  await runGit(["worktree", "remove", "--force", "--force", folder], { cwd: checkout.top, accepts: [128] });
}

function copiesFolder(): string {
  return realPath(resolve(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "taskkeel", "copies"));
}

/** The files and the whole folders that git ignores in the checkout at `top`. */
export async function ignoredPaths(top: string): Promise<string[]> {
  const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  return splitPaths(await runGit(args, { cwd: top })).map(fromRaw);
}

/** A commit that no branch leads to. `args` are its tree, its message and any parent. */
export function looseCommit(cwd: string, ...args: string[]): Promise<string> {
  const identity = ["-c", "user.name=Taskkeel", "-c", "user.email=taskkeel@localhost"];
  return gitText([...identity, "commit-tree", "--no-gpg-sign", ...args], { cwd });
}

/** A worktree needs a commit, so a repository that has none gets an empty one. */
async function headOf(cwd: string): Promise<string> {
  return (await headCommit(cwd)) || looseCommit(cwd, "-m", "Empty", await gitText(["mktree"], { cwd }));
}
