import {
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { unlessCode } from "../errors/expected.js";
import { isInside } from "../files/paths.js";

// A snapshot lacks much that a project needs in order to run: its packages, its .env and its generated code.

/** Of a file or a folder that holds no packages. Each file counts as at least a block. */
const MAX_BYTES = 100 * 1024 * 1024;
const BLOCK_BYTES = 4096;
const MAX_SCRIPT_BYTES = 1024 * 1024;
/** The files among installed packages that name the place of the project or of the environment. */
const NAMES_A_PLACE =
  /(^|\/)(\.bin\/[^/]+|pyvenv\.cfg|direct_url\.json|__editable__[^/]*\.py|_[^/]*editable[^/]*\.py|[^/]+\.(pth|egg-link))$|^(bin|Scripts)\/[^/]+$/;
const PATH_VARIABLES = ["PATH", "VIRTUAL_ENV", "PYTHONPATH", "NODE_PATH", "UV_PROJECT_ENVIRONMENT"];
/** The user goes on working, so a file may go at any moment. */
const GONE = ["ENOENT", "EACCES", "EPERM"];

type Relocate = (text: string) => string;

export interface CopyEnvironment {
  /** What a command in the copy needs on top of this process's environment. */
  env: Record<string, string>;
  /** Makes the paths in a text that lead into the checkout lead into the copy. */
  relocate: Relocate;
  /** Gives the copy these paths of the checkout, with whatever pointed into the checkout pointing into the copy. */
  carryOver(paths: readonly string[]): void;
}

/** For the copy at `folder` of the checkout at `top`. */
export function copyEnvironment(top: string, folder: string): CopyEnvironment {
  const places = new Map([top, realpathSync(top)].map((each) => [each, folder]));
  const active = process.env.VIRTUAL_ENV;
  const outer = active && isVirtualEnvironment(active) && !isInside(realpathSync(active), realpathSync(top)) && active;
  if (outer) places.set(outer, `${folder}.venv`);
  const relocate = relocation(places);

  const carryOver = (paths: readonly string[]): void => {
    if (outer) mirror(outer, `${folder}.venv`, relocate);
    for (const path of paths) {
      const from = resolve(top, path);
      if (basename(from) === "__pycache__" || weightOf(from) > MAX_BYTES) continue;
      unlessCode(GONE, () => mirror(from, resolve(folder, path), relocate));
    }
  };
  const changed = PATH_VARIABLES.flatMap((name) => {
    const value = process.env[name] ?? "";
    return relocate(value) === value ? [] : [[name, relocate(value)]];
  });
  // Python takes a file of the same size and second for unchanged, and a copy can move between trees faster than that.
  return { env: { ...Object.fromEntries(changed), PYTHONDONTWRITEBYTECODE: "1" }, relocate, carryOver };
}

function relocation(places: ReadonlyMap<string, string>): Relocate {
  const all = new Map(places);
  for (const [from, to] of places) all.set(pathToFileURL(from).href, pathToFileURL(to).href);
  const names = [...all.keys()].map((name) => name.replace(/[^\w/]/g, "\\$&")).join("|");
  // The repository itself is shared, and has no copy.
  const pattern = new RegExp(`(?<![\\w.-])(?:${names})(?![\\w.-]|[\\\\/]\\.git\\b)`, "g");
  return (text) => text.replace(pattern, (name) => all.get(name) ?? name);
}

function isVirtualEnvironment(folder: string): boolean {
  return existsSync(join(folder, "pyvenv.cfg"));
}

function holdsPackages(folder: string): boolean {
  return basename(folder) === "node_modules" || isVirtualEnvironment(folder);
}

/** It stops counting above the limit. */
function weightOf(path: string): number {
  const stats = unlessCode([...GONE, "ENOTDIR"], () => lstatSync(path));
  if (!stats?.isDirectory()) return Math.max(stats?.size ?? 0, BLOCK_BYTES);
  let sum = 0;
  for (const name of holdsPackages(path) ? [] : (unlessCode(GONE, () => readdirSync(path)) ?? []))
    if (sum <= MAX_BYTES) sum += weightOf(join(path, name));
  return sum;
}

/** `inPackages` is the path below a folder of installed packages. Nothing is overwritten. */
function mirror(from: string, to: string, relocate: Relocate, inPackages?: string): void {
  const stats = lstatSync(from);
  if (stats.isDirectory()) {
    // Another checkout is no part of this one.
    if (inPackages === undefined && existsSync(join(from, ".git"))) return;
    mkdirSync(to, { recursive: true, mode: stats.mode | 0o700 });
    const prefix = inPackages === undefined ? (holdsPackages(from) ? "" : undefined) : `${inPackages}/`;
    for (const name of readdirSync(from))
      if (prefix !== undefined || name !== "__pycache__")
        unlessCode(GONE, () =>
          mirror(join(from, name), join(to, name), relocate, prefix === undefined ? undefined : prefix + name),
        );
    return;
  }
  if (lstatSync(to, { throwIfNoEntry: false })) return;
  if (inPackages === undefined) mkdirSync(dirname(to), { recursive: true });
  if (stats.isSymbolicLink()) symlinkSync(relocate(resolve(dirname(from), readlinkSync(from))), to, "junction");
  else if (stats.isFile()) {
    // A hard link would be quicker, but an agent that edits a package would then edit the user's.
    copyFileSync(from, to, constants.COPYFILE_FICLONE);
    if (NAMES_A_PLACE.test(inPackages ?? "") && stats.size < MAX_SCRIPT_BYTES) rewrite(to, relocate);
    // A build must not look newer than the sources.
    utimesSync(to, stats.atime, stats.mtime);
  }
}

function rewrite(file: string, relocate: Relocate): void {
  const text = readFileSync(file, "utf8");
  if (!text.includes("\0") && relocate(text) !== text) writeFileSync(file, relocate(text));
}
