import { lstatSync, readdirSync, type Stats } from "node:fs";
import { unlessCode } from "../../errors/expected.js";
import { fromRaw, type SnapshotRepository } from "./repository.js";

type Files = Pick<SnapshotRepository, "fullPath">;

// By default, macOS and Windows find a file under any case of its name, and macOS under any Unicode normalisation.
// Git goes on listing the name that it knew, so only the folder can say what a file is called.

/** The same for all the names that such a file system takes for one. */
export function folded(path: string): string {
  return fromRaw(path).toUpperCase().toLowerCase().normalize("NFD");
}

export const UNREADABLE = ["EACCES", "EPERM", "EBUSY", "ENOENT", "EISDIR"];

export function statsOf(repository: Files, path: string): Stats | undefined {
  return unlessCode(["ENOTDIR"], () => lstatSync(repository.fullPath(path), { throwIfNoEntry: false }));
}

/** The names of the working files as their folders have them. It reads each folder once. */
export class Spelling {
  readonly #repository: Files;
  readonly #names = new Map<string, Set<string>>();
  readonly #foldedNames = new Map<string, Map<string, string>>();

  constructor(repository: Files) {
    this.#repository = repository;
  }

  namesIn(folder: string): Set<string> {
    let names = this.#names.get(folder);
    if (!names) {
      names = new Set(readdirSync(this.#repository.fullPath(folder), "latin1"));
      this.#names.set(folder, names);
    }
    return names;
  }

  /** The entry that `name` leads to, if any. `folder` is empty, or ends in a slash. */
  nameIn(folder: string, name: string): string | undefined {
    const names = this.namesIn(folder);
    if (names.has(name)) return name;
    if (!statsOf(this.#repository, folder + name)) return undefined;
    const aliases = this.#foldedNames.get(folder) ?? new Map([...names].map((each) => [folded(each), each]));
    this.#foldedNames.set(folder, aliases);
    return aliases.get(folded(name)) ?? name;
  }

  /** Whatever part of `path` does not exist stays as it is. */
  of(path: string): string {
    const start = path.lastIndexOf("/") + 1;
    const [folder, name] = [start > 0 ? `${this.of(path.slice(0, start - 1))}/` : "", path.slice(start)];
    const isFolder =
      !folder || this.#names.has(folder) || statsOf(this.#repository, folder.slice(0, -1))?.isDirectory();
    return folder + ((isFolder && this.nameIn(folder, name)) || name);
  }
}

/** The folders on the way to `path`, from the top, each with a slash at its end. */
export function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
}
