import { existsSync, readFileSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { makeFolder } from "../files/folder.js";
import { isInside, realPath } from "../files/paths.js";
import { type Checkout, isStashed, worktreeTops } from "../git/checkout.js";
import { git } from "../git/git.js";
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
  return ownTarget(join(root, "state")) !== undefined;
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
  const ignored = ignoredByGit(root, [...DATA_FOLDERS, NOTICE_FILE]);
  const route = routeToData(root, data, checkout);
  for (const name of DATA_FOLDERS) {
    const below = name === "current" ? current : name;
    const isWanted = below && ignored.includes(name) && existsSync(join(data, below));
    setLink(join(root, name), isWanted ? join(route, below) : undefined);
  }
  const notice = join(root, NOTICE_FILE);
  if (ignored.includes(NOTICE_FILE)) {
    if (!entryAt(notice)) writeFileSync(notice, NOTICE);
  } else if (entryAt(notice)?.isFile() && readFileSync(notice, "utf8") === NOTICE) rmSync(notice);
}

/**
 * Points each dangling link at where the repository now is, or removes it if its target is gone. It does so in every
 * checkout, since one of them can archive the task that another links to.
 */
export function mendLinks(root: string, checkout: Checkout): void {
  for (const top of new Set([checkout.top, ...worktreeTops(checkout)])) {
    const folder = resolve(top, relative(checkout.top, root));
    for (const path of existsSync(folder) ? DATA_FOLDERS.map((name) => join(folder, name)) : []) {
      const below = existsSync(path) ? undefined : ownTarget(path);
      if (!below) continue;
      const data = realPath(gitDataFolder(root, checkout));
      setLink(path, existsSync(join(data, below)) ? join(routeToData(folder, data, checkout), below) : undefined);
    }
  }
}

/** A link within the main checkout moves with it, and one from outside outlives a move of its worktree. */
function routeToData(root: string, data: string, { commonDir }: Checkout): string {
  return isInside(root, dirname(commonDir)) ? relative(realPath(root), data) : data;
}

/** A link that git would stage dangles in every clone, and the root's `.gitignore` may be anyone's. */
function ignoredByGit(root: string, names: string[]): string[] {
  if (readFileSync(join(root, ".gitignore"), "utf8") === ROOT_GITIGNORE) return names;
  return git(root, ["check-ignore", "--", ...names])?.split("\n") ?? [];
}

function setLink(path: string, target: string | undefined): void {
  if (entryAt(path)) {
    if (!ownTarget(path) || readlinkSync(path) === target) return;
    rmSync(path, { force: true });
  }
  if (target !== undefined) symlinkSync(target, path, "dir");
}

/** Where a link of Taskkeel's leads within the repository's data folder. */
function ownTarget(path: string): string | undefined {
  if (!entryAt(path)?.isSymbolicLink()) return undefined;
  return /.*[/\\]taskkeel(?:-[^/\\]*)?[/\\]((?:current|open|archive|scopes|state)(?:[/\\][^/\\]+)?)[/\\]?$/.exec(
    readlinkSync(path),
  )?.[1];
}
