import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { realPath, resolvePath } from "../files/paths.js";
import { type Checkout, checkoutAt, gitTop, upwards } from "../git/checkout.js";
import { encodeKey } from "../store/encoding.js";
import { CONFIG_NAMES } from "../store/root-layout.js";
import { ROOT_NAME } from "../text/names.js";

export interface Root {
  path: string;
  /** The same with its links followed. */
  realPath: string;
  /** The project in which the root was found. There is none when someone named the root. */
  project?: string;
  /** The git worktree whose `.taskkeel` this is. */
  checkout?: Checkout;
  /** Outside git, a person has made the folder, and nothing has been stored in it yet. */
  wasEmpty?: boolean;
}

/** The named root, else the nearest one above `cwd` in the same project, else where a new one belongs. */
export function findRoot(cwd: string, named?: string): Root {
  const root = locate(cwd, named);
  return { ...root, realPath: realPath(root.path) };
}

function locate(cwd: string, named?: string): Omit<Root, "realPath"> {
  if (named) {
    const path = resolvePath(cwd, named);
    const top = basename(path) === ROOT_NAME ? gitTop(dirname(path)) : undefined;
    return { path, checkout: top === undefined ? undefined : checkoutAt(top) };
  }
  // A repository of dotfiles in the home folder does not make one project of all that lies below it.
  const top = [gitTop(cwd)].find((folder) => folder !== homedir() || folder === resolve(cwd));
  const checkout = top === undefined ? undefined : checkoutAt(top);
  // Outside git there is no top, but a root in a folder that all projects share belongs to none of them.
  const shared = top ? [] : [homedir(), tmpdir()];
  for (const folder of upwards(cwd)) {
    if (folder !== resolve(cwd) && shared.includes(folder)) break;
    const path = join(folder, ROOT_NAME);
    if (top === undefined) {
      const wasEmpty = isEmptyFolder(path);
      // Taskkeel itself makes none of these, so a root that one agent's task left behind is not inherited.
      const isDeliberate = wasEmpty || [...CONFIG_NAMES, "templates"].some((name) => existsSync(join(path, name)));
      if (isDeliberate) return { path, project: folder, wasEmpty };
    }
    // `git clean` may have taken the folder, and left its data.
    else if (existsSync(path) || (checkout && existsSync(gitDataFolder(path, checkout))))
      return { path, project: top, checkout };
    if (folder === top) break;
  }
  const project = top ?? resolve(cwd);
  return { path: join(project, ROOT_NAME), project, checkout };
}

function isEmptyFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory() && readdirSync(path).length === 0;
}

/** Where a checkout's root keeps its data, out of reach of all that git does to a working tree. */
export function gitDataFolder(root: string, { top, commonDir }: Checkout): string {
  const below = relative(top, dirname(root)).replaceAll(sep, "/");
  return join(commonDir, below === "" ? "taskkeel" : `taskkeel-${encodeKey(below)}`);
}

/** The folder within which plan files may be opened, if there is one. */
export function projectOf(
  root: Root,
  options: { cwd: string; project?: string | false; isRunInProject?: boolean },
): string | undefined {
  const { cwd, project, isRunInProject } = options;
  if (project !== undefined) return project === false ? undefined : resolvePath(cwd, project);
  if (root.project) return root.project;
  // A root in the home folder serves every project.
  const holder = basename(root.path) === ROOT_NAME && dirname(root.path) !== homedir() ? dirname(root.path) : undefined;
  return holder ? (root.checkout?.top ?? holder) : isRunInProject ? (gitTop(cwd) ?? resolve(cwd)) : undefined;
}

/** A server's working directory says nothing about the code of agents that reach it over a network. */
export function codeOf(root: Root, project: string | undefined, isRemote = false): Checkout | undefined {
  if (project === undefined) return undefined;
  if (root.checkout?.top === project) return root.checkout;
  const top = isRemote ? undefined : gitTop(project);
  return top === undefined ? undefined : checkoutAt(top);
}
