import { constants, copyFileSync, linkSync } from "node:fs";

/** Fails if `copy` exists. */
export function keepCopy(file: string, copy: string): void {
  try {
    linkSync(file, copy);
  } catch {
    copyFileSync(file, copy, constants.COPYFILE_EXCL); // FAT and some network file systems have no hard links.
  }
}
