import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TaskkeelError } from "../errors/errors.js";
import { isSystemError } from "../errors/expected.js";
import { Folder, makeFolder } from "../files/folder.js";
import { encodeKey } from "../store/encoding.js";
import type { Runtime } from "../workspace/context.js";
import type { Mode } from "./rules/mode.js";

type Place = Pick<Runtime, "store" | "dataRoot">;

const MARKS = "plan-mode-seen";

/**
 * The scopes that were in Plan mode when their store last answered, so that a store which fails does not turn it off.
 * With a store on another machine each scope gets a file in the data root, since a hook may be a new process.
 */
export class LastKnownMode {
  readonly #planning = new Set<string>();

  isPlan(scope: string, place?: Place): boolean {
    const folder = place && markFolder(place);
    return this.#planning.has(scope) || (folder !== undefined && existsSync(join(folder, markOf(scope))));
  }

  remember(scope: string, mode: Mode, place: Place): void {
    const folder = markFolder(place);
    const isOnDisk = folder !== undefined && setMark(new Folder(folder), scope, mode === "plan");
    this.#planning[mode === "plan" && !isOnDisk ? "add" : "delete"](scope);
  }
}

/** A store of local files, or one in memory, is its own record of the mode. */
function markFolder({ store, dataRoot }: Place): string | undefined {
  return store.localFolder("") === undefined && !store.isTransient ? dataRoot : undefined;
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
  } catch (error) {
    if (isSystemError(error) || error instanceof TaskkeelError) return false;
    throw error;
  }
}
