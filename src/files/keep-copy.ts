import { constants, copyFileSync, linkSync } from "node:fs";
import { hasCode } from "./error-code.js";

/** Fails if `copy` exists. */
export function keepCopy(file: string, copy: string): void {
  try {
    linkSync(file, copy);
  } catch (error) {
    // FAT and some network file systems have no hard links, and each says so with another code.
    if (hasCode(error, "EEXIST", "ENOENT")) throw error;
    copyFileSync(file, copy, constants.COPYFILE_EXCL);
  }
}
