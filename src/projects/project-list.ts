import { existsSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative } from "node:path";
import { unlessRefused } from "../errors/expected.js";
import { Folder } from "../files/folder.js";
import { isInside, realPath } from "../files/paths.js";
import { readUserState, userStatePath, writeUserState } from "../files/user-files.js";
import { mainCheckout } from "../git/checkout.js";
import { fnv1a } from "../text/hash.js";
import { ROOT_NAME } from "../text/names.js";
import type { Runtime } from "../workspace/context.js";

// The user's list of projects has a file for each, so that two processes never write the same one with different contents.

const FOLDER = "projects";
const UNUSED_LIFETIME_MS = 24 * 60 * 60 * 1000;

export interface ProjectEntry {
  /** It follows from `location` and `scope`, so the worktrees of a repository have one. */
  id: string;
  root: string;
  /** Someone named the root, so it is not found from its project. */
  isNamed: boolean;
  scope: string;
  /** The store's folder, or its database without the password. */
  location: string;
  isDatabase: boolean;
  /** Nothing is stored there yet. It is listed so that a running server can show it. */
  isUnused?: boolean;
}

export function entryFor({ root, store, scope }: Pick<Runtime, "root" | "store" | "scope">): ProjectEntry {
  const isDatabase = store.localFolder("") === undefined;
  const location = isDatabase ? store.location : realPath(store.location);
  // A worktree comes and goes, so the main checkout stands for it.
  const main = mainCheckout(root.checkout);
  const inMain = main && root.checkout && join(main, relative(root.checkout.top, root.path));
  const path = inMain && !isDatabase && !isInside(location, root.checkout?.top ?? "") ? inMain : root.path;
  const id = fnv1a(`${location}\n${scope}`).toString(36);
  return { id, root: path, isNamed: !root.project, scope, location, isDatabase };
}

export function nameProject({ id, root, scope }: ProjectEntry): { id: string; name: string; folder: string } {
  const folder = basename(root) === ROOT_NAME ? dirname(root) : root;
  return { id, name: basename(folder) + (scope && ` (${scope})`), folder };
}

/**
 * Lists the project once something is stored in it, and returns whether that is settled. A root that someone named in the
 * temporary folder is a trial, and is never listed.
 */
export async function listProject(
  home: string,
  runtime: Pick<Runtime, "store" | "scope" | "root">,
  evenIfUnused = false,
): Promise<boolean> {
  const entry = entryFor(runtime);
  const listed = readEntry(home, entry.id);
  if (listed && !listed.isUnused && !isGone(home, listed)) return true;
  if (entry.isNamed && isInside(entry.root, tmpdir())) return true;
  const isUnused = await runtime.store.transact(runtime.scope, (tx) => tx.isEmpty());
  if (isUnused && !evenIfUnused) return false;
  writeUserState(entryFile(home, entry.id), { ...entry, isUnused });
  listedProjects(home);
  return !isUnused;
}

/** Those that have been moved or deleted are dropped on the way. A moved one comes back when it is next used. */
export function listedProjects(home: string): ProjectEntry[] {
  return new Folder(userStatePath(home)).list(FOLDER, "files").flatMap((name) => {
    const entry = name.endsWith(".json") ? readEntry(home, name.slice(0, -".json".length)) : undefined;
    if (!entry || !isGone(home, entry)) return entry ?? [];
    unlistProject(home, entry.id);
    return [];
  });
}

export function unlistProject(home: string, id: string): void {
  // A list that cannot be changed can still be read.
  unlessRefused(() => rmSync(entryFile(home, id), { force: true }));
}

function isGone(home: string, { id, root, location, isDatabase, isUnused }: ProjectEntry): boolean {
  if (!existsSync(dirname(root))) return true;
  if (!isUnused) return !isDatabase && !existsSync(location);
  return Date.now() - (statSync(entryFile(home, id), { throwIfNoEntry: false })?.mtimeMs ?? 0) > UNUSED_LIFETIME_MS;
}

function readEntry(home: string, id: string): ProjectEntry | undefined {
  const entry = readUserState(entryFile(home, id));
  const isSound =
    entry?.id === id && [entry.root, entry.scope, entry.location].every((each) => typeof each === "string");
  return isSound ? (entry as unknown as ProjectEntry) : undefined;
}

function entryFile(home: string, id: string): string {
  return userStatePath(home, FOLDER, `${id}.json`);
}
