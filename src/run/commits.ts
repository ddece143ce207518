import { existsSync } from "node:fs";
import { join } from "node:path";
import { runGit } from "../git/git.js";
import type { SnapshotRepository } from "../git/snapshots/repository.js";
import { fromRaw, joinPaths, splitPaths, toRaw } from "../git/snapshots/repository.js";
import { Secrets } from "../git/snapshots/secret-files.js";
import { Spelling } from "../git/snapshots/spelling.js";
import { type CommandOptions, runCommand } from "../process/run-command.js";
import { maskSecrets } from "../secrets/mask.js";

/** Git's own clean-up would go on in the background, and be ended with the command. */
const COMMIT = ["-c", "gc.auto=0", "-c", "maintenance.auto=false", "commit", "--quiet"];

/** Commits what a run has done, with the user's own git, hooks and name. It rewrites no commit but its own last one. */
export class Commits {
  readonly #repository: SnapshotRepository;
  readonly #top: string;
  readonly #excluded: readonly string[];
  /** The plan file's ticks go into the commits, unless it had changes of the user's. */
  #plan: string | undefined;

  constructor(repository: SnapshotRepository, excluded: readonly string[]) {
    this.#repository = repository;
    this.#top = repository.checkout.top;
    this.#excluded = excluded;
  }

  /** Rejects with git's own words if it does not know who commits. */
  async requireIdentity(): Promise<void> {
    await this.#git("var", "GIT_AUTHOR_IDENT");
    await this.#git("var", "GIT_COMMITTER_IDENT");
  }

  /** The files that a commit would take in now. */
  async uncommitted(): Promise<string[]> {
    return (await this.#changed()).filter(
      (path) => !this.#excluded.some((each) => path === each || path.startsWith(`${each}/`)),
    );
  }

  async followPlan(path: string): Promise<void> {
    if ((await this.#git("ls-files", "--", path)) && (await this.#changed(path)).length === 0) this.#plan = path;
  }

  /** Returns what git printed if it failed, as it does when a hook objects. */
  async commit(message: string, options: Omit<CommandOptions, "cwd">): Promise<string | undefined> {
    await this.#stage();
    if (this.#excluded.length > 0) await this.#git("reset", "--quiet", "--", ...this.#excluded);
    const command = ["git", ...COMMIT, "--allow-empty", "--cleanup=whitespace", "--file=-"];
    const { code, output } = await runCommand(command, {
      ...options,
      cwd: this.#top,
      input: await maskSecrets(message),
    });
    if (code === 0) return undefined;
    await this.#git("reset", "--quiet");
    return output;
  }

  /** A step's box is ticked only once its commit has succeeded. */
  async addTick(): Promise<void> {
    if (!this.#plan || !existsSync(join(this.#top, this.#plan))) return;
    const amend = ["--amend", "--allow-empty", "--no-edit", "--no-verify", "--only", "--", `:(literal)${this.#plan}`];
    await runGit([...COMMIT, ...amend], { cwd: this.#top });
  }

  /** After changes were set aside, anything that still differs was staged or committed by the agent. */
  async commitUndoing(message: string, options: Omit<CommandOptions, "cwd">): Promise<void> {
    await this.#git("reset", "--quiet");
    if ((await this.uncommitted()).length > 0) await this.commit(message, options);
  }

  /** Stages everything but untracked secrets, under the names that the files have on disk. */
  async #stage(): Promise<void> {
    const cwd = this.#top;
    const secrets = this.#secretsAmong(await this.#status()).map((entry) => `:(exclude,literal)${entry.slice(3)}`);
    await runGit(["add", "--all", "--", ".", ...secrets], { cwd });

    // Where the file system ignores case, git does not see a rename that changes only that. It has its own rules for
    // Unicode normalisation.
    const spelling = new Spelling({ fullPath: (path) => Buffer.from(`${toRaw(cwd)}/${path}`, "latin1") });
    const renamed = splitPaths(await runGit(["ls-files", "-z", "--stage"], { cwd })).flatMap((entry) => {
      const [object, path] = [entry.slice(0, entry.indexOf("\t")), entry.slice(entry.indexOf("\t") + 1)];
      const name = spelling.of(path);
      if (fromRaw(name).normalize() === fromRaw(path).normalize()) return [];
      return [`${object.replace(/^\d+/, "0")}\t${path}`, `${object}\t${toRaw(fromRaw(name).normalize())}`];
    });
    if (renamed.length > 0)
      await runGit(["-c", "core.ignoreCase=false", "update-index", "-z", "--index-info"], {
        cwd,
        input: joinPaths(renamed),
      });
  }

  async #changed(...paths: string[]): Promise<string[]> {
    const entries = await this.#status(...paths);
    const secrets = new Set(this.#secretsAmong(entries));
    return entries.flatMap((entry) => (secrets.has(entry) ? [] : entry.slice(3)));
  }

  /** `entries` are lines of `git status`. */
  #secretsAmong(entries: readonly string[]): string[] {
    const secrets = new Secrets(this.#repository);
    return entries.filter((entry) => entry.startsWith("?? ") && secrets.isAt(toRaw(entry.slice(3))));
  }

  async #status(...paths: string[]): Promise<string[]> {
    const status = await this.#git(
      "status",
      "--porcelain",
      "-z",
      "--no-renames",
      "--untracked-files=all",
      "--",
      ...paths,
    );
    return status.split("\0").slice(0, -1);
  }

  async #git(...args: string[]): Promise<string> {
    return (await runGit(args, { cwd: this.#top, env: { GIT_LITERAL_PATHSPECS: "1" } })).toString();
  }
}
