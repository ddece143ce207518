import { copyFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { ignoring } from "../errors/expected.js";
import { operationUnderWay } from "../git/checkout.js";
import { GitError, type GitOptions, gitText, headCommit, runGit } from "../git/git.js";
import { changedFiles } from "../git/snapshots/compare.js";
import { APPLY_TO_INDEX } from "../git/snapshots/merge.js";
import { joinPaths, type SnapshotRepository } from "../git/snapshots/repository.js";
import { type CommandOptions, runCommand } from "../process/run-command.js";
import { maskSecrets } from "../secrets/mask.js";
import type { StepCopy } from "./step-copy.js";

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

/** Commits a step's own changes in its copy, with the user's git, hooks and name, and then moves their branch there. */
export class Commits {
  readonly #repository: SnapshotRepository;
  readonly #top: string;
  /** From the top. */
  readonly #plan: string | undefined;

  constructor(repository: SnapshotRepository, plan: string | undefined) {
    this.#repository = repository;
    this.#top = repository.checkout.top;
    this.#plan = plan;
  }

  /** Rejects with git's own words if it does not know who commits. */
  async requireIdentity(): Promise<void> {
    await this.#git(["var", "GIT_AUTHOR_IDENT"]);
    await this.#git(["var", "GIT_COMMITTER_IDENT"]);
  }

  async recentSubjects(): Promise<string[]> {
    return (await this.#git(["log", "-20", "--no-merges", "--no-show-signature", "--format=%s"])).split("\n");
  }

  /** The hooks see the last commit and the step's changes, and nothing else. `messages` are tried in turn. */
  async draft(copy: StepCopy, tree: string, messages: string[], options: CommandOptions): Promise<Draft> {
    const [after, cwd] = [await headCommit(this.#top), copy.top];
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
  async publish({ id, after }: Commit): Promise<boolean> {
    const { gitDir } = this.#repository.checkout;
    const input = await runGit(["diff-tree", "-p", "--binary", "--full-index", after, id], { cwd: this.#top });
    const fits =
      input.length === 0 ||
      (await this.#repository.withTemporary(async (index) => {
        copyFileSync(join(gitDir, "index"), index);
        const env = { GIT_INDEX_FILE: index };
        return (await this.#git(APPLY_TO_INDEX, { env, input }).catch(ignoring(GitError))) !== undefined;
      }));
    if ((await headCommit(this.#top)) !== id) {
      if (!fits || operationUnderWay(this.#repository.checkout)) return false;
      const move = ["update-ref", "-m", "commit: taskkeel run", "HEAD", id, after];
      if ((await this.#git(move).catch(ignoring(GitError))) === undefined) return false;
    }
    for (let waits = 0; waits < LOCK_WAITS && existsSync(join(gitDir, "index.lock")); waits++) await setTimeout(100);
    if (fits && input.length > 0) await this.#git(APPLY_TO_INDEX, { input });
    return true;
  }

  /** The step's commit with the plan file's ticks. There is none if anything else in that file has changed. */
  async withTicks({ id, after }: Commit): Promise<Commit | undefined> {
    const plan = this.#plan;
    const file = join(this.#top, plan ?? "");
    if (!plan || !existsSync(file)) return undefined;
    const committed = await this.#git(["cat-file", "--filters", `${id}:${plan}`]).catch(ignoring(GitError));
    const unticked = (text = ""): string => text.replace(/\[[ xX]\]/g, "[ ]").trim();
    if (unticked(committed) !== unticked(readFileSync(file, "utf8"))) return undefined;
    const tree = await this.#repository.withTemporary(async (index) => {
      const env = { GIT_INDEX_FILE: index };
      await this.#git(["read-tree", id], { env });
      await this.#git(["update-index", "--", plan], { env });
      return this.#git(["write-tree"], { env });
    });
    const message = await this.#git(["log", "-1", "--no-show-signature", "--format=%B", id]);
    const signs = (await this.#git(["config", "--type=bool", "commit.gpgSign"], { accepts: [1] })) === "true";
    const make = ["commit-tree", signs ? "--gpg-sign" : "--no-gpg-sign", "-p", after, tree];
    return { id: await this.#git(make, { input: Buffer.from(`${message}\n`) }), after: id };
  }

  #git(args: string[], options: Partial<GitOptions> = {}): Promise<string> {
    return gitText(args, { cwd: this.#top, ...options });
  }
}
