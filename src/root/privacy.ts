import { chmodSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { CONFIG_NAMES, DATA_FOLDERS, PLAN_MARK } from "../store/root-layout.js";
import { ROOT_NAME } from "../text/names.js";
import { foldersInPlace } from "./folder-contents.js";

const OWN_NAMES = [...DATA_FOLDERS, ...CONFIG_NAMES, PLAN_MARK, "templates", "templates-taken-up"];

/** New folders are made private. This closes an older one, or only the data in it if it also holds other work. */
export function makePrivate(folder: string): void {
  if (process.platform === "win32" || !isOpenToOthers(folder)) return;
  const isOurs =
    basename(folder) === ROOT_NAME ||
    readdirSync(folder).every((name) => OWN_NAMES.includes(name) || /^\.(gitignore|DS_Store)$/.test(name));
  for (const path of isOurs ? [folder] : foldersInPlace(folder).map((name) => join(folder, name)))
    if (isOpenToOthers(path)) chmodSync(path, statSync(path).mode & 0o7700);
}

/** Only its owner can change a folder's permissions. */
function isOpenToOthers(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats !== undefined && stats.uid === process.getuid?.() && (stats.mode & 0o077) !== 0;
}
