import {
  closeSync,
  constants,
  copyFileSync,
  fsyncSync,
  ftruncateSync,
  linkSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { TaskkeelError } from "../../core/errors.js";
import type { Draft, Put } from "./draft.js";
import { type Folder, makeFolder } from "./folder.js";

const JOURNAL = "state/journal";
const STAGE = "state/staged";
const REVISION_LENGTH = 16;

/** A rename. If it replaces a file, `backup` holds that file. */
interface Step {
  from: string;
  to: string;
  backup?: string;
}

/**
 * Makes a change to several files all or nothing.
 *
 * New files are first written aside, so that a change is only a list of renames, and renames can be taken back even on
 * a full disk. The journal file holds a revision, followed by that list while it is being carried out. Whoever finds a
 * list there while holding the lock undoes it. Cutting the list off again is the moment of commit.
 */
export class Journal {
  readonly #folder: Folder;

  constructor(folder: Folder) {
    this.#folder = folder;
  }

  /** Differs after every change. There is none while a change is under way, or after one was interrupted. */
  revision(): string | undefined {
    const content = this.#read();
    return content.length > REVISION_LENGTH ? undefined : content;
  }

  /** Takes back an interrupted change. The caller holds the lock. */
  recover(): void {
    const list = this.#read().slice(REVISION_LENGTH);
    if (list === "") return;
    const steps = parseSteps(list);
    this.#undo(steps);
    this.#withJournal((journal) => {
      this.#finish(journal, steps);
      fsyncSync(journal);
    });
  }

  /** The caller holds the lock. */
  commit(draft: Draft): void {
    const stage = this.#folder.resolve(STAGE);
    makeFolder(stage);
    empty(stage);
    try {
      for (const { to } of draft.moves) makeFolder(dirname(this.#folder.resolve(to)));
      this.#apply([...draft.moves, ...draft.puts().map((put, index) => this.#stage(put, `${STAGE}/${index}`))]);
    } finally {
      // What an undo still needs has to stay.
      if (this.revision() !== undefined) tidy(() => empty(stage));
    }
  }

  #stage({ to, replaces, files }: Put, from: string): Step {
    const staged = this.#folder.resolve(from);
    const mode = replaces === undefined ? undefined : this.#folder.stat(replaces)?.mode;
    const folders = new Set<string>();
    for (const [path, text] of files) {
      const file = join(staged, path);
      if (path !== "") {
        makeFolder(dirname(file));
        folders.add(staged).add(dirname(file));
      }
      writeFileSync(file, text, { flush: text !== "", mode });
    }
    folders.forEach(syncFolder);
    if (replaces === undefined) return { from, to };
    keepCopy(this.#folder.resolve(replaces), `${staged}.old`);
    return { from, to, backup: `${from}.old` };
  }

  #apply(steps: Step[]): void {
    // One rename is all or nothing by itself. Its empty list only tells readers that a change is under way.
    const listed = steps.length > 1;
    this.#withJournal((journal) => {
      try {
        writeWhole(journal, this.#read().padEnd(REVISION_LENGTH, "0") + JSON.stringify(listed ? steps : []));
        if (listed) {
          syncFolder(this.#folder.resolve(STAGE));
          fsyncSync(journal);
        }
        for (const { from, to } of steps) rename(this.#folder.resolve(from), this.#folder.resolve(to));
        this.#finish(journal, steps);
      } catch (error) {
        const undone = tidy(() => this.#undo(steps));
        if (undone) tidy(() => this.#finish(journal, steps));
        throw undone || listed ? error : this.#unconfirmed(error);
      }
      try {
        if (listed) fsyncSync(journal);
      } catch (error) {
        throw this.#unconfirmed(error);
      }
    });
  }

  /** For a disk that fails after the point of no return. */
  #unconfirmed(cause: unknown): TaskkeelError {
    return new TaskkeelError("storage_error", (m) => m.unconfirmed(this.#folder.root, String(cause)), { cause });
  }

  /** Safe to repeat, and to run on a list that was only partly carried out. */
  #undo(steps: readonly Step[]): void {
    const folder = this.#folder;
    for (const { from, to, backup } of steps.toReversed()) {
      if (folder.exists(from) || !folder.exists(to)) continue;
      if (backup === undefined) rename(folder.resolve(to), folder.resolve(from));
      else if (folder.exists(backup)) rename(folder.resolve(backup), folder.resolve(to));
    }
  }

  #finish(journal: number, steps: readonly Step[]): void {
    const touched = steps.flatMap(({ from, to }) => [dirname(from), dirname(to)]);
    for (const path of new Set(touched)) {
      if (path !== STAGE && this.#folder.exists(path)) syncFolder(this.#folder.resolve(path));
    }
    writeWhole(journal, Math.random().toString(36).slice(2).padEnd(REVISION_LENGTH, "0").slice(0, REVISION_LENGTH));
    ftruncateSync(journal, REVISION_LENGTH);
  }

  #read(): string {
    return this.#folder.exists(JOURNAL) ? readFileSync(this.#folder.describe(JOURNAL), "utf8") : "";
  }

  #withJournal(use: (journal: number) => void): void {
    const journal = openSync(this.#folder.resolve(JOURNAL), constants.O_RDWR | constants.O_CREAT);
    try {
      use(journal);
    } finally {
      closeSync(journal);
    }
  }
}

/** A list that is not whole was being written when its writer died, before any of its renames. */
function parseSteps(list: string): Step[] {
  try {
    return JSON.parse(list) as Step[];
  } catch {
    return [];
  }
}

function writeWhole(file: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) done += writeSync(file, bytes, done, bytes.length - done, done);
}

function keepCopy(file: string, copy: string): void {
  try {
    linkSync(file, copy);
  } catch {
    copyFileSync(file, copy); // FAT and some network file systems have no hard links.
  }
}

/** Windows refuses a rename while any program, a virus scanner or one of our own readers, has the file open. */
function rename(from: string, to: string): void {
  for (let attempt = 1; ; attempt++) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (process.platform !== "win32" || attempt === 20) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, attempt * 5);
    }
  }
}

function syncFolder(path: string): void {
  if (process.platform === "win32") return; // It cannot flush a folder.
  const folder = openSync(path, "r");
  try {
    fsyncSync(folder);
  } finally {
    closeSync(folder);
  }
}

function empty(folder: string): void {
  for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true });
}

/** For clean-up that the next writer does anyway if it fails here. Returns whether it worked. */
function tidy(cleanUp: () => void): boolean {
  try {
    cleanUp();
    return true;
  } catch {
    return false;
  }
}
