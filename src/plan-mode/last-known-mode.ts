import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Folder, makeFolder } from "../files/folder.js";
import { encodeKey } from "../store/encoding.js";
import type { Mode } from "./rules/mode.js";

const MARKS = "plan-mode-seen";

/**
 * The scopes that were in Plan mode when their store last answered, so that a store which fails does not turn it off.
 * `folder` is given for a store on another machine. Each scope then gets a file, since a hook may be a new process.
 */
export class LastKnownMode {
  readonly #planning = new Set<string>();

  isPlan(scope: string, folder?: string): boolean {
    return this.#planning.has(scope) || (folder !== undefined && existsSync(join(folder, markOf(scope))));
  }

  remember(scope: string, mode: Mode, folder?: string): void {
    const isOnDisk = folder !== undefined && setMark(new Folder(folder), scope, mode === "plan");
    this.#planning[mode === "plan" && !isOnDisk ? "add" : "delete"](scope);
  }
}

function markOf(scope: string): string {
  return `${MARKS}/scope-${encodeKey(scope)}`;
}

/** Returns false where nothing can be written, as in a read-only container. */
function setMark(folder: Folder, scope: string, wanted: boolean): boolean {
  try {
    if (folder.exists(markOf(scope)) === wanted) return true;
    if (!wanted) rmSync(folder.resolve(markOf(scope)));
    else {
      makeFolder(folder.resolve(MARKS));
      writeFileSync(folder.resolve(`${MARKS}/.gitignore`), "*\n");
      writeFileSync(folder.resolve(markOf(scope)), "");
    }
    return true;
  } catch {
    return false;
  }
}
