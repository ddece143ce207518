import { copyFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { ignoring } from "../errors/expected.js";
import { operationUnderWay } from "../git/checkout.js";
import { GitError, gitText, headCommit, runGit } from "../git/git.js";
import { changedFiles } from "../git/snapshots/compare.js";
import { joinPaths } from "../git/snapshots/repository.js";
import { APPLY_TO_INDEX, type WorkingCopy } from "../git/working-copy.js";
import { type CommandOptions, runCommand } from "../process/run-command.js";
import { maskSecrets } from "../secrets/mask.js";
import type { StepCopy } from "./step-copy.js";

// A step's own changes are committed in its copy, with the user's git, hooks and name. Then their branch is moved there.

/** Git's own clean-up would go on in the background, and be ended with the command. */
const COMMIT = ["git", "-c", "gc.auto=0", "-c", "maintenance.auto=false", "commit", "--quiet", "--allow-empty"];
const LOCK_WAITS = 50;

/** A commit that is on no branch yet, and the one that it is to follow or replace. */
export interface Commit {
  id: string;
  after: string;
}

export type Draft =
  /** The hooks turned the code `given` into `left`. */
  | { kind: "made"; commit: Commit; given: string; left: string }
  /** A hook objects to the code, git refuses every message, or the changes build on uncommitted ones. */
  | { kind: "objection" | "refused" | "entangled"; output: string };

/** The hooks see the last commit and the step's changes, and nothing else. `messages` are tried in turn. */
export async function draftCommit(
  copy: StepCopy,
  tree: string,
  messages: string[],
  options: CommandOptions,
): Promise<Draft> {
  const [after, cwd] = [await headCommit(copy.original.top), copy.top];
  await copy.restore(copy.base);
  await copy.git("reset", "--quiet", "--hard", "--no-recurse-submodules", after);
  const committed = await copy.snapshot();
  const given = await copy.merge(copy.base, tree, committed);
  if (!given) return { kind: "entangled", output: "" };
  await copy.restore(given, committed);
  const changes = await changedFiles(copy.repository, copy.base, tree);
  // Deletions go first, since a new name may be an old one in another case.
  for (const flag of ["--force-remove", "--add"]) {
    const paths = changes.flatMap(({ kind, path }) => ((kind === "deleted") === (flag !== "--add") ? path : []));
    await runGit(["update-index", flag, "--replace", "-z", "--stdin"], { cwd, input: joinPaths(paths) });
  }

  // Git writes this file once the pre-commit hook has passed.
  const messageFile = join(copy.repository.checkout.gitDir, "COMMIT_EDITMSG");
  let output = "";
  for (const message of messages) {
    rmSync(messageFile, { force: true });
    const input = await maskSecrets(message);
    const result = await runCommand([...COMMIT, "--cleanup=whitespace", "--file=-"], { ...options, cwd, input });
    if (result.code === 0) {
      const commit = { id: await headCommit(cwd), after };
      return { kind: "made", commit, given, left: await copy.snapshot() };
    }
    output = result.output;
    if (!existsSync(messageFile)) return { kind: "objection", output };
  }
  return { kind: "refused", output };
}

/**
 * Moves the user's branch to the commit, and gives their index its changes beside what they have staged. It does
 * neither if they have committed since, are in the middle of a merge, or have staged the same lines. It can be repeated.
 */
export async function publish({ repository, top: cwd }: WorkingCopy, { id, after }: Commit): Promise<boolean> {
  const { gitDir } = repository.checkout;
  const input = await runGit(["diff-tree", "-p", "--binary", "--full-index", after, id], { cwd });
  const fits =
    input.length === 0 ||
    (await repository.withTemporary((index) => {
      copyFileSync(join(gitDir, "index"), index);
      return runGit(APPLY_TO_INDEX, { cwd, env: { GIT_INDEX_FILE: index }, input }).catch(ignoring(GitError));
    }));
  if ((await headCommit(cwd)) !== id) {
    if (!fits || operationUnderWay(repository.checkout)) return false;
    const move = ["update-ref", "-m", "commit: taskkeel run", "HEAD", id, after];
    if (!(await runGit(move, { cwd }).catch(ignoring(GitError)))) return false;
  }
  for (let waits = 0; waits < LOCK_WAITS && existsSync(join(gitDir, "index.lock")); waits++) await setTimeout(100);
  if (fits && input.length > 0) await runGit(APPLY_TO_INDEX, { cwd, input });
  return true;
}

/** Amends a published commit with the ticks in `plan`, a path from the top, unless anything else there has changed. */
export async function addTicks(checkout: WorkingCopy, { id, after }: Commit, plan: string): Promise<void> {
  const { repository, top: cwd } = checkout;
  const file = join(cwd, plan);
  if (!existsSync(file)) return;
  const committed = await gitText(["cat-file", "--filters", `${id}:${plan}`], { cwd }).catch(ignoring(GitError));
  const unticked = (text = ""): string => text.replace(/\[[ xX]\]/g, "[ ]").trim();
  if (unticked(committed) !== unticked(readFileSync(file, "utf8"))) return;
  const tree = await repository.withTemporary(async (index) => {
    const options = { cwd, env: { GIT_INDEX_FILE: index } };
    await runGit(["read-tree", id], options);
    await runGit(["update-index", "--", plan], options);
    return gitText(["write-tree"], options);
  });
  const message = await checkout.git("log", "-1", "--no-show-signature", "--format=%B", id);
  const signs = (await gitText(["config", "--type=bool", "commit.gpgSign"], { cwd, accepts: [1] })) === "true";
  const make = ["commit-tree", signs ? "--gpg-sign" : "--no-gpg-sign", "-p", after, tree];
  await publish(checkout, { id: await gitText(make, { cwd, input: Buffer.from(`${message}\n`) }), after: id });
}
