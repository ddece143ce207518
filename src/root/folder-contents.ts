import { existsSync, lstatSync, type Stats } from "node:fs";
import { join } from "node:path";
import { unlessCode } from "../errors/expected.js";
import { Folder } from "../files/folder.js";
import { DATA_FOLDERS, TASK_FOLDERS } from "../store/root-layout.js";

// What a folder of data holds, as far as that can be told without opening it as a store.

/** The data that lies in the folder itself, and not behind a link. */
export function foldersInPlace(folder: string): string[] {
  return DATA_FOLDERS.filter((name) => entryAt(join(folder, name))?.isDirectory());
}

export function hasDataInPlace(folder: string): boolean {
  // `state` comes last, and every folder that has been used holds one.
  return (
    existsSync(folder) && DATA_FOLDERS.findLast((name) => entryAt(join(folder, name))?.isDirectory()) !== undefined
  );
}

/** The folder of each scope, with the default one first. */
export function scopeFolders(folder: string): string[] {
  const names = entryAt(join(folder, "scopes"))?.isDirectory() ? new Folder(folder).list("scopes", "folders") : [];
  return [folder, ...names.map((name) => join(folder, "scopes", name))];
}

export function holdsTasks(folder: string): boolean {
  const holds = (scope: string): boolean => TASK_FOLDERS.some((name) => existsSync(join(scope, name)));
  return holds(folder) || scopeFolders(folder).some(holds);
}

export function entryAt(path: string): Stats | undefined {
  return unlessCode(["ENOTDIR"], () => lstatSync(path, { throwIfNoEntry: false }));
}
