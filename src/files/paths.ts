import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

/** Like `resolve`, and a leading `~` is the home folder. */
export function resolvePath(from: string, path: string): string {
  return resolve(from, path.replace(/^~(?=$|[/\\])/, homedir));
}

/** Whether `path`, which need not exist, lies in `folder` once links are followed. */
export function isInside(path: string, folder: string): boolean {
  const route = relative(realPath(folder), realPath(path));
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}

/** `path` with its links followed, as far as it exists. */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}
