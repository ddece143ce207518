import { ftruncateSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { TaskkeelError } from "../../errors/errors.js";
import { unlessUnusable } from "../../errors/unusable.js";
import { type Files, type Folder, makeFolder } from "../../files/folder.js";
import { keepCopy, rename } from "../../files/replace-file.js";
import { jsonIn } from "../../schema/json.js";
import type { Queue } from "../queue.js";
import { Draft, type Move, type Put } from "./draft.js";
import { permissionsFor, SESSIONS_FOLDER, STAGE } from "./layout.js";
import { Handles, remove, writeWhole } from "./system-calls.js";
import { rewrite, writeUnflushed } from "./unflushed.js";

const JOURNAL = "state/journal";
const REVISION_LENGTH = 16;

/** A task's work order follows from its state, and its progress log only grows. */
const WRITTEN_AFTERWARDS = /^(current|open\/[^/]+)\/(03_work_order\.md|progress\.log)$/;

export class ConcurrentEditError extends Error {}

export interface Unfinished {
  isUnderWay: boolean;
  undone: Move[];
  progress: string;
}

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
  readonly #deletions: Queue;

  /** Deleting is slow, so what a change leaves in the stage goes by way of `deletions`, after the caller has its answer. */
  constructor(folder: Folder, deletions: Queue) {
    this.#folder = folder;
    this.#deletions = deletions;
  }

  /** Differs after every change. There is none while a change is under way, or after one was interrupted. */
  revision(): string | undefined {
    const content = this.#read();
    return content.length > REVISION_LENGTH ? undefined : content;
  }

  /**
   * For reading past a writer that is stuck in the middle of a change: the renames that would take the change back.
   * `progress` differs once the writer has gone any further.
   */
  unfinished(): Unfinished {
    const content = this.#read();
    const undone: Move[] = [];
    if (content.length <= REVISION_LENGTH) return { isUnderWay: false, undone, progress: content };
    const view = new Draft(this.#folder, undone);
    for (const step of parseSteps(content.slice(REVISION_LENGTH)).toReversed()) undone.push(...undoing(step, view));
    return { isUnderWay: true, undone, progress: content + JSON.stringify(undone) };
  }

  /** Takes back an interrupted change. The caller holds the lock. */
  async recover(): Promise<void> {
    const list = this.#read().slice(REVISION_LENGTH);
    if (list === "") return;
    const steps = parseSteps(list);
    this.#undo(steps);
    await Handles.use((handles) => {
      const journal = handles.open(this.#folder.resolve(JOURNAL));
      clear(journal);
      return this.#flush(handles, journal, steps);
    });
  }

  /** The caller holds the lock. Throws `ConcurrentEditError`, with nothing changed, if someone has edited what it would replace. */
  async commit(draft: Draft): Promise<void> {
    // Other sessions make their folders without this lock, so none may arrive by a rename.
    for (const folder of draft.times.keys()) makeFolder(this.#folder.resolve(folder));
    const all = draft.puts();
    const afterwards = all.filter(({ to, replaces }) => WRITTEN_AFTERWARDS.test(to) && replaces === to);
    const puts = all.filter((put) => !afterwards.includes(put));

    const stage = this.#folder.resolve(STAGE);
    const prefix = `${STAGE}/${newRevision()}`;
    makeFolder(stage);
    try {
      await Handles.use(async (handles) => {
        for (const { to } of draft.moves) makeFolder(dirname(this.#folder.resolve(to)));
        const steps = [...draft.moves, ...puts.map((put, n) => this.#stage(handles, put, `${prefix}-${n}`))];
        await this.#apply(handles, draft, steps, afterwards);
      });
    } finally {
      // What an undo still needs has to stay. All else goes, with what killed writers have left.
      const unneeded = this.revision() === undefined ? [] : readdirSync(stage, { withFileTypes: true });
      void this.#deletions.run(() => Promise.allSettled(unneeded.map(remove)));
    }
  }

  #stage(handles: Handles, { to, replaces, files }: Put, from: string): Step {
    const staged = this.#folder.resolve(from);
    const mode = replaces === undefined ? undefined : this.#folder.stat(replaces)?.mode;
    for (const [path, bytes] of files) {
      const file = join(staged, path);
      if (path !== "") {
        makeFolder(dirname(file));
        handles.changed(staged, dirname(file));
      }
      handles.create(file, bytes, permissionsFor(path === "" ? to : `${to}/${path}`) ?? mode);
    }
    if (replaces === undefined) return { from, to };
    keepCopy(this.#folder.resolve(replaces), `${staged}.old`);
    return { from, to, backup: `${from}.old` };
  }

  async #apply(handles: Handles, draft: Draft, steps: Step[], afterwards: readonly Put[]): Promise<void> {
    // One rename is all or nothing by itself. Its empty list only tells readers that a change is under way.
    const listed = steps.length > 1;
    const journal = handles.open(this.#folder.resolve(JOURNAL));
    try {
      writeWhole(journal, this.#read().padEnd(REVISION_LENGTH, "0") + JSON.stringify(listed ? steps : []));
      if (listed) handles.changed(this.#folder.resolve(STAGE));
      await handles.flush(listed ? journal : undefined);
      if (draft.hasConcurrentEdit()) throw new ConcurrentEditError();
      for (const { from, to } of steps) rename(this.#folder.resolve(from), this.#folder.resolve(to));
      // What is left of the list undoes nothing, and still tells readers that a change is under way.
      if (listed) ftruncateSync(journal, REVISION_LENGTH + 1);
      if (steps.length === 0) this.#writeAfterwards(draft, afterwards);
    } catch (error) {
      try {
        this.#undo(steps);
        clear(journal);
      } catch {
        // The next caller undoes a listed change.
        if (!listed) throw this.#unconfirmed(error);
      }
      throw error;
    }
    // The change stands without them.
    if (steps.length > 0) unlessUnusable(() => this.#writeAfterwards(draft, afterwards));
    try {
      clear(journal);
      await this.#flush(handles, listed ? journal : undefined, steps);
    } catch (error) {
      throw this.#unconfirmed(error);
    }
  }

  /** These cannot be undone, so they follow the moment of commit. They may lag behind a change, and are never ahead. */
  #writeAfterwards(draft: Draft, puts: readonly Put[]): void {
    writeUnflushed(this.#folder, draft);
    for (const { to, files } of puts) rewrite(this.#folder.resolve(to), files.get("") ?? Buffer.alloc(0));
  }

  /** For a disk that fails after the point of no return. */
  #unconfirmed(cause: unknown): TaskkeelError {
    return new TaskkeelError("storage_error", (m) => m.unconfirmed(this.#folder.root, String(cause)), { cause });
  }

  /** Safe to repeat, and to run on a list that was only partly carried out. */
  #undo(steps: readonly Step[]): void {
    const folder = this.#folder;
    for (const step of steps.toReversed())
      for (const { from, to } of undoing(step, folder)) rename(folder.resolve(from), folder.resolve(to));
  }

  #flush(handles: Handles, journal: number | undefined, steps: readonly Step[]): Promise<void> {
    const touched = new Set(steps.flatMap(({ from, to }) => [dirname(from), dirname(to)]));
    if ([...touched].some((path) => path.startsWith(SESSIONS_FOLDER))) touched.add(SESSIONS_FOLDER);
    const folders = [...touched].filter((path) => path !== STAGE && this.#folder.exists(path));
    handles.changed(...folders.map((path) => this.#folder.describe(path)));
    return handles.flush(journal);
  }

  #read(): string {
    return this.#folder.exists(JOURNAL) ? readFileSync(this.#folder.describe(JOURNAL), "utf8") : "";
  }
}

/** The rename that takes a step back, if the step has been carried out. */
function undoing({ from, to, backup }: Step, files: Files): Move[] {
  if (files.exists(from) || !files.exists(to)) return [];
  if (backup === undefined) return [{ from: to, to: from }];
  return files.exists(backup) ? [{ from: backup, to }] : [];
}

function clear(journal: number): void {
  writeWhole(journal, newRevision());
  ftruncateSync(journal, REVISION_LENGTH);
}

function newRevision(): string {
  return Math.random().toString(36).slice(2).padEnd(REVISION_LENGTH, "0").slice(0, REVISION_LENGTH);
}

/** A list that is not whole was being written when its writer died, before any of its renames. */
function parseSteps(list: string): Step[] {
  const steps = jsonIn(list);
  return Array.isArray(steps)
    ? steps.filter((step) => typeof step?.from === "string" && typeof step.to === "string")
    : [];
}
