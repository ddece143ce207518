import type { Stats } from "node:fs";
import { bytesOf, type Files, type Folder, type Found, namesIn } from "../../files/folder.js";
import { decodeText } from "../../files/text-file.js";
import { STAGE } from "./layout.js";

export interface Move {
  from: string;
  to: string;
}

/** A file, or a whole new folder, that appears at `to` in one rename. */
export interface Put {
  to: string;
  /** Where the file that it replaces lies before any move. */
  replaces?: string;
  /** Contents by their path below `to`, which is `""` for a single file. */
  files: Map<string, Buffer>;
}

/** Changes to a folder that are still only in memory. Reading shows the folder as it will be, and looks at each path once. */
export class Draft implements Files {
  readonly moves: Move[] = [];
  /** Small JSON files that change with most events. They are written in place, and may not survive a power cut. */
  readonly inPlace = new Map<string, string>();
  /** Lines for the end of a file, on the same terms. */
  readonly appends = new Map<string, string>();
  /** Folders to make, each with the time of modification that it is to have. */
  readonly times = new Map<string, number>();
  readonly #disk: Folder;
  readonly #undone: readonly Move[];
  /** What each file held when it was first read. */
  readonly #seen = new Map<string, Buffer | undefined>();
  readonly #found = new Map<string, Found>();
  #writes = new Map<string, Buffer>();

  /** `undone` takes back another writer's unfinished change, in this view alone. */
  constructor(disk: Folder, undone: readonly Move[] = []) {
    this.#disk = disk;
    this.#undone = undone;
  }

  /** The paths that it changes through the journal. */
  get durablePaths(): string[] {
    return [...this.#writes.keys(), ...this.moves.flatMap(({ from, to }) => [from, to])];
  }

  /** All of its changes so far. Comparing two such lists tells whether any was made in between. */
  get pending(): unknown[] {
    return [...this.moves, ...this.#writes.values(), ...this.inPlace.values(), ...this.appends.values()];
  }

  /** Whether it writes a file below `folder`, or moves anything in or out. */
  changes(folder: string): boolean {
    return this.durablePaths.some((path) => isWithin(path, folder));
  }

  size(path: string): number {
    return (this.#writes.get(path)?.length ?? this.statOnDisk(path)?.size ?? 0) + (this.appends.get(path)?.length ?? 0);
  }

  describe(path: string): string {
    return this.#disk.describe(this.#source(path) ?? path);
  }

  exists(path: string): boolean {
    return this.#onDisk(path) || this.#created().some((created) => isWithin(created, path));
  }

  read(path: string): string | undefined {
    if (this.inPlace.has(path)) return this.inPlace.get(path);
    const bytes = this.bytes(path);
    return bytes && decodeText(this.describe(path), bytes);
  }

  bytes(path: string): Buffer | undefined {
    const source = this.#source(path);
    if (this.#writes.has(path) || source === undefined) return this.#writes.get(path);
    if (!this.#seen.has(source)) this.#seen.set(source, bytesOf(this.#find(source)));
    return this.#seen.get(source);
  }

  /** Whether a file that this would replace has changed since it was read. An editor takes no lock. */
  hasConcurrentEdit(): boolean {
    const replaced = [...this.#writes.keys(), ...this.inPlace.keys()].flatMap((path) => this.#source(path) ?? []);
    return replaced.some((path) => this.#seen.has(path) && !isSame(this.#seen.get(path), this.#disk.bytes(path)));
  }

  list(path: string, kind: "files" | "folders"): string[] {
    const source = this.#source(path);
    const stored = source === undefined ? [] : namesIn(this.#find(source), kind);
    if (this.#writes.size + this.moves.length + this.#undone.length === 0) return stored;

    const names = new Set(stored.filter((name) => this.#source(`${path}/${name}`) !== undefined));
    for (const created of this.#created().filter((each) => each.startsWith(`${path}/`))) {
      const [name = ""] = created.slice(path.length + 1).split("/");
      const isFile = this.#writes.has(`${path}/${name}`) || this.statOnDisk(`${path}/${name}`)?.isFile() === true;
      if (isFile === (kind === "files")) names.add(name);
    }
    return [...names].sort();
  }

  write(path: string, content: string | Buffer): void {
    this.inPlace.delete(path);
    this.#writes.set(path, Buffer.from(content));
  }

  /** Moves a folder to a path where nothing is. */
  move(from: string, to: string): void {
    if (this.#onDisk(from)) this.moves.push({ from, to });
    this.#writes = new Map([...this.#writes].map(([path, bytes]) => [rebase(path, from, to), bytes]));
  }

  /** Deletes a file or a folder, by way of the stage. */
  remove(path: string): void {
    for (const pending of [this.appends, this.inPlace, this.times, this.#writes])
      for (const each of pending.keys()) if (isWithin(each, path)) pending.delete(each);
    this.move(path, `${STAGE}/${Math.random().toString(36).slice(2)}`);
  }

  /** The writes, to be carried out after the moves. */
  puts(): Put[] {
    this.#found.clear(); // Other sessions may have made folders since.
    const puts = new Map<string, Put>();
    for (const [path, bytes] of this.#writes) {
      const to = this.#topmostMissing(path);
      const put = puts.get(to) ?? { to, replaces: this.#onDisk(to) ? this.#source(to) : undefined, files: new Map() };
      put.files.set(path.slice(to.length + 1), bytes);
      puts.set(to, put);
    }
    return [...puts.values()];
  }

  #topmostMissing(path: string): string {
    const parent = path.slice(0, Math.max(0, path.lastIndexOf("/")));
    const stays = parent === "" || this.#onDisk(parent) || this.moves.some((move) => isWithin(move.to, parent));
    return stays ? path : this.#topmostMissing(parent);
  }

  #created(): string[] {
    const arrived = [...this.#undone, ...this.moves]
      .map((move) => move.to)
      .filter((path) => this.#source(path) !== undefined);
    return [...this.#writes.keys(), ...arrived];
  }

  #onDisk(path: string): boolean {
    return this.statOnDisk(path) !== undefined;
  }

  statOnDisk(path: string): Stats | undefined {
    const source = this.#source(path);
    return source === undefined ? undefined : this.#find(source).stats;
  }

  #find(source: string): Found {
    const found = this.#found.get(source) ?? this.#disk.find(source);
    this.#found.set(source, found);
    return found;
  }

  /** Where `path` lies before the moves, or nothing if a move leaves it vacant. */
  #source(path: string): string | undefined {
    let source = path;
    for (const { from, to } of [...this.#undone, ...this.moves].reverse()) {
      if (isWithin(source, from)) return undefined;
      source = rebase(source, to, from);
    }
    return source;
  }
}

function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

function rebase(path: string, from: string, to: string): string {
  return isWithin(path, from) ? to + path.slice(from.length) : path;
}

function isSame(one: Buffer | undefined, other: Buffer | undefined): boolean {
  return one && other ? one.equals(other) : one === other;
}
