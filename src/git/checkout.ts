import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { git } from "./git.js";

// Every hook needs these facts, and reading git's small files costs far less than starting git.
// gitrepository-layout(5) describes them.

/** One working tree of a git repository. */
export interface Checkout {
  top: string;
  /** `MAIN_CHECKOUT`, or such as `feature#k3x9q1`. It outlives a move, and a later worktree of that name has another. */
  id: string;
  /** This checkout's own part of the repository. */
  gitDir: string;
  /** The part that all worktrees share. */
  commonDir: string;
}

export const MAIN_CHECKOUT = ".";

const ID_FILE = "taskkeel.id";

/** The top of the git worktree that holds `cwd`. */
export function gitTop(cwd: string): string | undefined {
  return [...upwards(cwd)].find((folder) => existsSync(join(folder, ".git")));
}

/** There is none if `.git` leads to no repository. */
export function checkoutAt(top: string): Checkout | undefined {
  const dotGit = join(top, ".git");
  const gitDir = resolve(top, firstLine(dotGit)?.replace(/^gitdir: /, "") ?? dotGit);
  const commonDir = resolve(gitDir, firstLine(join(gitDir, "commondir")) ?? ".");
  if (!existsSync(join(gitDir, "HEAD")) || !existsSync(join(commonDir, "objects"))) return undefined;
  return { top, id: gitDir === commonDir ? MAIN_CHECKOUT : worktreeId(gitDir), gitDir, commonDir };
}

/** Git's own name for the checkout with this id. */
export function checkoutName(id: string): string {
  return id.replace(/#\w+$/, "");
}

/** Whether the same repository still has the checkout with this id. */
export function checkoutExists({ commonDir }: Checkout, id: string): boolean {
  return id === MAIN_CHECKOUT || worktreeTop(commonDir, id) !== undefined;
}

/** Another checkout of the same repository. */
export function checkoutWithId(own: Checkout, id: string): Checkout | undefined {
  if (id === own.id) return own;
  const top = id === MAIN_CHECKOUT ? mainCheckout(own) : worktreeTop(own.commonDir, id);
  return top ? checkoutAt(top) : undefined;
}

function worktreeTop(commonDir: string, id: string): string | undefined {
  const gitDir = join(commonDir, "worktrees", basename(checkoutName(id)));
  const dotGit = firstLine(join(gitDir, "gitdir"));
  const isThere = dotGit !== undefined && existsSync(resolve(gitDir, dotGit)) && worktreeId(gitDir) === id;
  return isThere ? dirname(resolve(gitDir, dotGit)) : undefined;
}

/** Such a hook often runs a formatter. Any of git's configs may say where hooks are, so git is asked. */
export function hasCommitHooks({ top }: Checkout): boolean {
  const hook = git(top, ["rev-parse", "--git-path", "hooks/pre-commit"]);
  return hook === undefined || existsSync(resolve(top, hook));
}

export function hasWorktrees({ commonDir }: Checkout): boolean {
  return existsSync(join(commonDir, "worktrees"));
}

/** The tops of the repository's checkouts. One may since have been deleted. */
export function worktreeTops({ commonDir }: Checkout): string[] {
  const folder = join(commonDir, "worktrees");
  if (!existsSync(folder)) return [];
  const linked = readdirSync(folder).flatMap((name) => {
    const dotGit = firstLine(join(folder, name, "gitdir"));
    return dotGit ? dirname(resolve(folder, name, dotGit)) : [];
  });
  return basename(commonDir) === ".git" ? [dirname(commonDir), ...linked] : linked;
}

/** Writes the id down, so that it outlives a copy of the repository. Git deletes the file along with the worktree. */
export function keepCheckoutId({ id, gitDir }: Checkout): void {
  const file = join(gitDir, ID_FILE);
  if (id !== MAIN_CHECKOUT && !existsSync(file)) writeFileSync(file, id.slice(checkoutName(id).length + 1));
}

/** Until it is written down, it is the time at which git added the worktree. */
function worktreeId(gitDir: string): string {
  const added = (): string => statSync(join(gitDir, "commondir"), { bigint: true }).mtimeNs.toString(36);
  return `${basename(gitDir)}#${firstLine(join(gitDir, ID_FILE)) || added()}`;
}

/** The top of the repository's main checkout, if this is a linked worktree of one. */
export function mainCheckout(checkout: Checkout | undefined): string | undefined {
  const { id = MAIN_CHECKOUT, commonDir = "" } = checkout ?? {};
  return id !== MAIN_CHECKOUT && basename(commonDir) === ".git" ? dirname(commonDir) : undefined;
}

/** There is none while HEAD is detached, as in a rebase. */
export function currentBranch(checkout: Checkout): string | undefined {
  const head = usesReftable(checkout)
    ? askAboutRefs(checkout, "symbolic-ref", "--quiet", "HEAD")
    : firstLine(join(checkout.gitDir, "HEAD"));
  return /^(?:ref: )?refs\/heads\/(.+)/.exec(head ?? "")?.[1];
}

/** The stashes' commits. */
export function stashesIn(checkout: Checkout): string[] {
  const log = join(checkout.commonDir, "logs", "refs", "stash");
  if (usesReftable(checkout))
    return askAboutRefs(checkout, "rev-list", "--walk-reflogs", "refs/stash", "--")?.match(/\w+/g) ?? [];
  return (existsSync(log) && readFileSync(log, "utf8").match(/(?<=^\w+ )\w+/gm)) || [];
}

/** Only git can read refs in that format. */
function usesReftable({ commonDir }: Checkout): boolean {
  return existsSync(join(commonDir, "reftable"));
}

const ANSWERS = new Map<string, { tables: string; answer?: string }>();

/** Every change to a ref changes the list of tables, so a server asks git once after each. */
function askAboutRefs({ top, gitDir, commonDir }: Checkout, ...args: string[]): string | undefined {
  const lists = [gitDir, commonDir].map((folder) => join(folder, "reftable", "tables.list")).filter(existsSync);
  const [key, tables] = [`${top} ${args}`, lists.map((list) => readFileSync(list, "utf8")).join()];
  if (ANSWERS.get(key)?.tables !== tables) ANSWERS.set(key, { tables, answer: git(top, args) });
  return ANSWERS.get(key)?.answer;
}

/** Whether a stash holds `path` as an untracked file. Git refuses to pop such a stash while the path exists. */
export function isStashed(checkout: Checkout, path: string): boolean {
  const [{ top }, stashes] = [checkout, stashesIn(checkout)];
  if (stashes.length === 0) return false;
  // A stash keeps its untracked files in its third parent.
  const names = stashes.map((stash) => `${stash}^3:${relative(top, path).replaceAll(sep, "/")}\n`);
  return /^\w+ (tree|blob) /m.test(git(top, ["cat-file", "--batch-check"], names.join("")) ?? "");
}

export function* upwards(start: string): Generator<string> {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    yield folder;
    if (dirname(folder) === folder) return;
  }
}

function firstLine(file: string): string | undefined {
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, "utf8").split(/\r?\n/)[0] : undefined;
}

const MARKS_OF_OPERATIONS = {
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
};

/** The merge, rebase or the like that has stopped half-way, if any. */
export function operationUnderWay({ gitDir }: Checkout): string | undefined {
  return Object.entries(MARKS_OF_OPERATIONS).find(([mark]) => existsSync(join(gitDir, mark)))?.[1];
}
