import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { checkoutAt } from "../git/checkout.js";
import { runGit } from "../git/git.js";
import { SnapshotRepository } from "../git/snapshots/repository.js";
import type { RunFiles } from "./files.js";
import type { WorkingCopy } from "./working-copy.js";

// Each job of a run has a worktree, which it keeps from step to step. They lie outside the project, where its tests and
// linters would find them. Beside each is a file that names its step and the code that it began on.

const PREFIX = "taskkeel-run-";
const MERGE_NOTE = "merge.json";

export function makeWorktreeFolder(checkout: WorkingCopy): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), PREFIX)));
  // Node and npm look for packages in every folder above, so this spares each worktree an install.
  const packages = join(topOf(checkout), "node_modules");
  if (existsSync(packages)) symlinkSync(packages, join(folder, "node_modules"), "junction");
  return folder;
}

export async function addWorktree(checkout: WorkingCopy, folder: string, job: number): Promise<WorkingCopy> {
  const top = join(folder, `job-${job}`);
  await runGit(["worktree", "add", "--quiet", "--detach", top], { cwd: topOf(checkout) });
  return worktreeAt(checkout, top);
}

/** Gives a worktree the commit of the user's checkout, and the files of `tree`, which need not be committed. */
export async function moveWorktree(
  checkout: WorkingCopy,
  worktree: WorkingCopy,
  tree: string | undefined,
): Promise<void> {
  const head = (await runGit(["rev-parse", "HEAD"], { cwd: topOf(checkout) })).toString().trim();
  // An agent may have checked a branch out, which must not be moved.
  await runGit(["update-ref", "--no-deref", "HEAD", head], { cwd: topOf(worktree) });
  await runGit(["reset", "--quiet"], { cwd: topOf(worktree) });
  await worktree.restore(tree, await worktree.snapshot());
  mkdirSync(worktree.home, { recursive: true });
}

/** Without a `step`, the worktree holds nothing that is not saved elsewhere. */
export function noteStep(worktree: WorkingCopy, step?: { id: number; base?: string }): void {
  writeFileSync(`${topOf(worktree)}.json`, JSON.stringify(step ?? {}));
}

/** The user's code before and after a merge. */
interface Merge {
  onto: string;
  merged: string;
}

/** The note is there for as long as the user's checkout holds a merge that has not passed its check. */
export function noteMerge(worktree: WorkingCopy, merge?: Merge): void {
  writeFileSync(join(dirname(topOf(worktree)), MERGE_NOTE), JSON.stringify(merge ?? null));
}

export function unfinishedMerge(folder: string | undefined): Merge | undefined {
  return folder ? readNote<Merge>(join(folder, MERGE_NOTE)) : undefined;
}

/** Returns the patches in which it has first saved any unfinished work, as a run that was killed leaves behind. */
export async function removeWorktrees(checkout: WorkingCopy, folder: string, files: RunFiles): Promise<string[]> {
  if (!basename(folder).startsWith(PREFIX) || !existsSync(folder)) return [];
  const patches: string[] = [];
  for (const top of readdirSync(folder).flatMap((name) => (/^job-\d+$/.test(name) ? join(folder, name) : []))) {
    if (!checkoutAt(top)) continue;
    const { id = 0, base } = readNote<{ id?: number; base?: string }>(`${top}.json`) ?? {};
    const worktree = worktreeAt(checkout, top);
    const changes = base && (await worktree.changesBetween(base, await worktree.snapshot()));
    if (changes) patches.push(files.savePatch(id, changes.patch));
    await runGit(["worktree", "remove", "--force", "--force", top], { cwd: topOf(checkout) });
    worktree.repository?.forgetCheckout();
  }
  // If the user has worked on it since, the merge is theirs.
  const merge = unfinishedMerge(folder);
  if (merge && merge.merged === (await checkout.snapshot())) await checkout.restore(merge.onto, merge.merged);
  rmSync(folder, { recursive: true, force: true });
  return patches;
}

function readNote<Note>(file: string): Note | undefined {
  return JSON.parse((existsSync(file) && readFileSync(file, "utf8")) || "null") ?? undefined;
}

function worktreeAt(checkout: WorkingCopy, top: string): WorkingCopy {
  const found = checkoutAt(top);
  if (!found) throw new Error(`${top} is not a worktree.`);
  return checkout.in(new SnapshotRepository(found));
}

function topOf({ repository, home }: WorkingCopy): string {
  return repository?.checkout.top ?? home;
}
