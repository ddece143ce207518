import { existsSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { makeFolder } from "../files/folder.js";
import { isInside, realPath } from "../files/paths.js";
import { type Checkout, isStashed, worktreeTops } from "../git/checkout.js";
import { DATA_FOLDERS, ROOT_GITIGNORE } from "../store/root-layout.js";
import { entryAt, holdsTasks } from "./folder-contents.js";
import { gitDataFolder, type Root } from "./root.js";

// In git, `.taskkeel/current` and its neighbours are links into the repository, for editors. Nothing depends on them.
// A link without a target breaks the tools that walk a project, so each is there only while its target is.

const NOTICE_FILE = "README.txt";
const NOTICE = `The folders here are links into the git repository, so a copy of this folder holds no tasks.
To back them up, run: taskkeel export <folder>
`;

export function hasLinks(root: string): boolean {
  return isOwnLink(join(root, "state"));
}

/** Whether the root was copied from a project whose tasks did not come along. */
export function isEmptyCopy({ path, checkout }: Root, dataRoot: string): boolean {
  const notice = join(path, NOTICE_FILE);
  const hadLinks = (hasLinks(path) && !existsSync(join(path, "state"))) || existsSync(notice);
  return hadLinks && checkout !== undefined && dataRoot === gitDataFolder(path, checkout) && !holdsTasks(dataRoot);
}

/**
 * Makes this checkout's links. After `git stash --all` it waits for the stash to bring them back. `current` is the folder
 * of the checkout's own task.
 */
export function makeLinks(root: string, checkout: Checkout, current: string | undefined): void {
  const data = realPath(gitDataFolder(root, checkout));
  if (!holdsTasks(data) || !existsSync(checkout.top)) return;
  const isNew = !hasLinks(root);
  if (isNew && isStashed(checkout, join(root, "state"))) return;
  makeFolder(root);
  if (!entryAt(join(root, ".gitignore"))) writeFileSync(join(root, ".gitignore"), ROOT_GITIGNORE);
  // A link within the main checkout moves with it, and one from outside outlives a move of its worktree.
  const movesAlong = isInside(root, dirname(checkout.commonDir));
  for (const name of DATA_FOLDERS) {
    const below = name === "current" ? current : name;
    const target = below && join(data, below);
    const isThere = target && existsSync(target);
    setLink(join(root, name), isThere ? (movesAlong ? relative(realPath(root), target) : target) : undefined);
  }
  if (!entryAt(join(root, NOTICE_FILE))) writeFileSync(join(root, NOTICE_FILE), NOTICE);
}

/** In every checkout, since one of them can archive the task that another links to. */
export function removeDanglingLinks(root: string, checkout: Checkout): void {
  for (const top of new Set([checkout.top, ...worktreeTops(checkout)]))
    for (const name of DATA_FOLDERS) {
      const path = resolve(top, relative(checkout.top, root), name);
      if (isOwnLink(path) && !existsSync(path)) rmSync(path, { force: true });
    }
}

function setLink(path: string, target: string | undefined): void {
  if (entryAt(path)) {
    if (!isOwnLink(path) || readlinkSync(path) === target) return;
    rmSync(path, { force: true });
  }
  if (target !== undefined) symlinkSync(target, path, "dir");
}

function isOwnLink(path: string): boolean {
  return !!entryAt(path)?.isSymbolicLink() && /[/\\]taskkeel(-[^/\\]*)?[/\\][a-z]/.test(readlinkSync(path));
}
