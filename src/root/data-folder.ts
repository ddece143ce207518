import { accessSync, constants, existsSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { TaskkeelError } from "../errors/errors.js";
import { unlessRefused } from "../errors/expected.js";
import { resolvePath } from "../files/paths.js";
import { userStatePath } from "../files/user-files.js";
import type { Checkout } from "../git/checkout.js";
import { encodeKey } from "../store/encoding.js";
import { PLAN_MARK } from "../store/root-layout.js";
import { isTracked, ownerOf } from "./committed.js";
import { hasDataInPlace, holdsTasks, scopeFolders } from "./folder-contents.js";
import { hasLinks } from "./links.js";
import { gitDataFolder, type Root } from "./root.js";

// In git a project's data belongs in `.git/taskkeel/`. Outside git it belongs in the root, so that it moves with its
// folder, but a trail alone makes no root: that waits in the user's state folder until there is a task.

export interface DataPlace {
  /** Where the data belongs. */
  dataRoot: string;
  /** Where the store finds it. If that is elsewhere, `moveData` moves it after a write. */
  inUse: string;
}

interface DataOptions {
  /** The config's `data_root`, and the file that it may have come from. */
  configured?: string;
  configFile?: string;
  home?: string;
  /** A host reports what happened, and nobody has asked for anything to be stored. */
  isEvent?: boolean;
}

export function dataPlaceOf(root: Root, { configured, configFile, home, isEvent }: DataOptions): DataPlace {
  const { path, checkout } = root;
  const at = (dataRoot: string, inUse = dataRoot): DataPlace => ({ dataRoot, inUse });
  const named = configured === undefined ? undefined : resolvePath(path, configured);
  // `data_root: .` means what the root's own folders hold, and for as long as those are links, that is the repository's.
  if (named !== undefined && (named !== path || !hasLinks(path))) {
    if (!checkout || mayUse(named, configFile)) return at(named);
    return at(gitDataFolder(path, checkout));
  }

  if (checkout) {
    const repository = gitDataFolder(path, checkout);
    const owner = !hasMoved(path, checkout) && hasDataInPlace(path) ? ownerOf(path) : undefined;
    if (owner === "user, in part committed") return at(path);
    if (owner === "repository") return at(repository);
    if (existsSync(repository)) return at(repository, owner && path);
    // A container may mount `.git` read-only.
    if (isWritable(checkout.commonDir)) return at(repository, owner ? path : existing(waitingFolder(root, home)));
  }
  if (hasLinks(path))
    throw new TaskkeelError("storage_error", (m) => [m.root.onlyLinks(path), m.root.repairOrDelete].join(" "));
  const waiting = waitingFolder(root, home);
  const isWaiting =
    waiting && (hasDataInPlace(path) ? existsSync(waiting) && needsRoot(waiting) : isEvent || existsSync(waiting));
  return at(path, isWaiting ? waiting : path);
}

/** Where a project outside git keeps its trail while it has no root. A library has no `home`, and so no such folder. */
export function waitingFolder({ project, realPath }: Root, home: string | undefined): string | undefined {
  if (home === undefined) return undefined;
  const folder = userStatePath(home, "trails", encodeKey(realPath));
  // A root that someone named takes its data at once, unless that is waiting already.
  return project !== undefined || existsSync(folder) ? folder : undefined;
}

/** Whether the folder holds what must not be left behind when its project is moved. */
export function needsRoot(folder: string): boolean {
  return holdsTasks(folder) || scopeFolders(folder).some((scope) => existsSync(join(scope, PLAN_MARK)));
}

/**
 * From now on this checkout uses the repository's folder. Without this mark, folders that turn up in `.taskkeel`, as
 * from a stash, would hide every task.
 */
export function markMoved(root: string, checkout: Checkout): void {
  if (!hasMoved(root, checkout)) writeFileSync(markFile(root, checkout), "", { flush: true });
}

export function hasMoved(root: string, checkout: Checkout): boolean {
  return existsSync(markFile(root, checkout));
}

function mayUse(folder: string, configFile: string | undefined): boolean {
  const owner = ownerOf(folder);
  return owner === "nobody" ? configFile === undefined || !isTracked(configFile) : owner !== "repository";
}

function isWritable(folder: string): boolean {
  return (
    unlessRefused(() => {
      accessSync(folder, constants.W_OK);
      return true;
    }) ?? false
  );
}

function existing(folder: string | undefined): string | undefined {
  return folder && existsSync(folder) ? folder : undefined;
}

function markFile(root: string, checkout: Checkout): string {
  return join(checkout.gitDir, `${basename(gitDataFolder(root, checkout))}.linked`);
}
