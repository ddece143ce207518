import { existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { processMark, processState } from "../process/process-mark.js";
import { checkoutAt } from "./checkout.js";
import { type CopyEnvironment, carryOver } from "./copy-environment.js";
import { GitError, gitText, headCommit, runGit } from "./git.js";
import { leftOutOf } from "./snapshots/left-out.js";
import { fromRaw, joinPaths, nameFor, SnapshotRepository, splitPaths } from "./snapshots/repository.js";
import { restoreTree } from "./snapshots/restore.js";
import { takeSnapshot } from "./snapshots/take-snapshot.js";

// Copies lie in the user's state folder. In the project, its test runners would find them. In .git, agents may not
// write. The temporary folder is often another file system, and is cleaned behind a long run's back.

const SNAPSHOT_MS = 10 * 60_000;
const SUBMODULE = "160000";

/** A worktree that holds a snapshot's files, in which anything can be run without touching the user's checkout. */
export interface Copy extends CopyEnvironment {
  /** Its top. */
  folder: string;
  /** Takes snapshots of the copy, into the same store as the checkout's. */
  repository: SnapshotRepository;
  /** Gives it these files, and the checkout's present commit and index. What git ignores stays. */
  moveTo(tree: string): Promise<void>;
  remove(): Promise<void>;
}

/** `name` says what it is for, such as `verify`. Copies of that name which a killed process has left are removed. */
export async function openCopy(repository: SnapshotRepository, tree: string, name: string): Promise<Copy> {
  const { top } = repository.checkout;
  const all = join(copiesFolder(), `${name}-${nameFor(top)}`);
  mkdirSync(all, { recursive: true, mode: 0o700 });
  for (const each of readdirSync(all))
    if (processState(each.slice(0, each.lastIndexOf("_"))) === "ended")
      await removeCopy(repository, join(all, each, basename(top)));

  // Some tools take a project's name from its folder.
  const folder = join(realpathSync(mkdtempSync(join(all, `${processMark()}_`))), basename(top));
  const remove = (): Promise<void> => removeCopy(repository, folder);
  try {
    await runGit(["worktree", "add", "--quiet", "--detach", "--no-checkout", folder, await headOf(top)], { cwd: top });
    const own = repositoryAt(folder);
    if (!own) throw new GitError(`${folder} is not a worktree.`);
    const moveTo = async (next: string): Promise<void> => {
      await followCheckout(top, folder);
      await restoreTree(own, await takeSnapshot(own, [], AbortSignal.timeout(SNAPSHOT_MS)), next);
    };
    await moveTo(tree);
    const missing = [...(await ignoredPaths(top)), ...leftOutOf(repository, tree).map(fromRaw)];
    return { folder, ...carryOver(top, folder, missing), repository: own, moveTo, remove };
  } catch (error) {
    await remove();
    throw error;
  }
}

/** There is none if the copy is gone. */
export function repositoryAt(folder: string): SnapshotRepository | undefined {
  const checkout = checkoutAt(folder);
  return checkout && new SnapshotRepository(checkout);
}

export async function removeCopy({ checkout }: SnapshotRepository, folder: string): Promise<void> {
  if (!existsSync(copiesFolder()) || !folder.startsWith(realpathSync(copiesFolder()))) return;
  repositoryAt(folder)?.forgetCheckout();
  rmSync(dirname(folder), { recursive: true, force: true, maxRetries: 3 });
  // It exits with 128 if it had not got as far as adding the worktree.
  await runGit(["worktree", "remove", "--force", "--force", folder], { cwd: checkout.top, accepts: [128] });
}

function copiesFolder(): string {
  const folder = join(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "taskkeel", "copies");
  return existsSync(folder) ? realpathSync(folder) : folder;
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

async function followCheckout(top: string, cwd: string): Promise<void> {
  // A branch may have been checked out in the copy, and it must not be moved.
  await runGit(["update-ref", "--no-deref", "HEAD", await headOf(top)], { cwd });
  // With the same files tracked, a snapshot holds the same files. Those of a submodule are plain files here.
  const entries = splitPaths(await runGit(["ls-files", "-z", "--stage"], { cwd: top }));
  await runGit(["read-tree", "--empty"], { cwd });
  const input = joinPaths(entries.filter((entry) => !entry.startsWith(SUBMODULE)));
  await runGit(["update-index", "-z", "--index-info"], { cwd, input });
}
