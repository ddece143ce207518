import JSON5 from "json5";
import type { CheckpointInfo } from "../../core/api.js";
import { choice, integer, invalid, isRecord, rawText, readFields, required } from "../../core/arguments/fields.js";
import { parsingFile } from "../../core/errors.js";
import { en } from "../../core/messages/en.js";
import { freeName, nthName } from "../../core/names.js";
import { encodeTask } from "../../core/state-format.js";
import { locationOf, MODES, type Mode, TASK_FILES, type Task, type TaskRef } from "../../core/task.js";
import type { Checkpoint, DamagedTask, Logs, Records, TaskAddress, Transaction } from "../store.js";
import { Draft } from "./draft.js";
import { encodeKey, type Folder } from "./folder.js";
import { INDEX_FILE, STALE_FOLDER } from "./layout.js";
import { type LogAppend, readLog } from "./logs.js";
import { readTask, readTaskOrDamage } from "./task-folder.js";

const CURRENT: TaskAddress = { place: "current", slug: "current" };
const CHECKPOINT_META = "_checkpoint_meta.json";
const MODE_FILE = "state/mode.json";
const MODE_FIELDS = { mode: choice(MODES) };

/** Knows where everything lies in a scope's folder. It changes only a draft, which the store then commits. */
export class FileTransaction implements Transaction {
  readonly draft: Draft;
  readonly logAppends: LogAppend[] = [];
  /** Whether a record is new, which is the time to drop old ones. */
  addsRecord = false;

  constructor(folder: Folder) {
    this.draft = new Draft(folder);
  }

  async isEmpty(): Promise<boolean> {
    return !["state", "current", "open"].some((folder) => this.draft.exists(folder));
  }

  async openTasks(): Promise<(Task | DamagedTask)[]> {
    const parallel = this.draft.list("open", "folders").map((slug): TaskAddress => ({ place: "open", slug }));
    return [CURRENT, ...parallel].flatMap((address) => readTaskOrDamage(this.draft, address) ?? []);
  }

  async findOpen(slug: string): Promise<Task | undefined> {
    const parallel = readTask(this.draft, { place: "open", slug });
    if (parallel) return parallel;
    const current = readTaskOrDamage(this.draft, CURRENT);
    // A damaged current task may be the one that was asked for, unless the archive has that one.
    if (current && "error" in current) return (await this.isArchived(slug)) ? undefined : Promise.reject(current.error);
    return current?.slug === slug ? current : undefined;
  }

  async findArchived(slug: string): Promise<Task | undefined> {
    return readTask(this.draft, { place: "archive", slug });
  }

  async findTask({ id, slug }: TaskRef): Promise<Task | undefined> {
    let damaged: DamagedTask | undefined;
    for (const address of this.#placesToLook(slug)) {
      const task = readTaskOrDamage(this.draft, address);
      if (task && "error" in task) damaged ??= task;
      else if (task?.id === id) return task;
    }
    if (damaged) throw damaged.error;
    return undefined;
  }

  *#placesToLook(slug: string): Generator<TaskAddress> {
    yield { place: "open", slug };
    yield CURRENT;
    for (let n = 1; this.draft.exists(`archive/${nthName(slug, n)}`); n++) {
      yield { place: "archive", slug: nthName(slug, n) };
    }
    for (const renamed of this.draft.list("open", "folders")) yield { place: "open", slug: renamed };
  }

  async isArchived(slug: string): Promise<boolean> {
    return this.draft.exists(`archive/${slug}`);
  }

  async create(details: Omit<Task, "place">): Promise<Task> {
    // Notes that an agent wrote there after its task had gone are not this task's to overwrite.
    const taken = Object.values(TASK_FILES).some((file) => this.draft.exists(`current/${file}`));
    const task: Task = { ...details, place: taken ? "open" : "current" };
    await this.save(task);
    return task;
  }

  async save(task: Task): Promise<void> {
    await this.writeFile(task, TASK_FILES.state, encodeTask(task));
  }

  async archive(task: Task): Promise<Task> {
    const slug = await freeName(task.slug, (name) => this.isArchived(name));
    return this.#move(task, { place: "archive", slug });
  }

  async reopen(task: Task): Promise<Task> {
    const slug = await freeName(task.slug, async (name) => this.draft.exists(`open/${name}`));
    return this.#move(task, { place: this.draft.exists("current") ? "open" : "current", slug });
  }

  async #move(task: Task, to: TaskAddress): Promise<Task> {
    const moved = { ...task, ...to };
    this.draft.move(locationOf(task), locationOf(moved));
    await this.save(moved);
    return moved;
  }

  async listFiles(task: TaskAddress): Promise<string[]> {
    return this.draft.list(locationOf(task), "files");
  }

  async readFile(task: TaskAddress, file: string): Promise<string | undefined> {
    return this.draft.read(`${locationOf(task)}/${file}`);
  }

  async appendFile(task: TaskAddress, file: string, lines: string): Promise<void> {
    const old = this.#bytes(task, file);
    const lastLineIsOpen = old.length > 0 && old.at(-1) !== "\n".charCodeAt(0);
    await this.writeFile(task, file, Buffer.concat([old, Buffer.from(lastLineIsOpen ? `\n${lines}` : lines)]));
  }

  async writeFile(task: TaskAddress, file: string, content: string | Buffer): Promise<void> {
    this.draft.write(`${locationOf(task)}/${file}`, content);
    if (task.place === "archive" && this.draft.exists(INDEX_FILE)) this.draft.write(`${STALE_FOLDER}/${task.slug}`, "");
  }

  async listCheckpoints(task: Task): Promise<CheckpointInfo[]> {
    const folder = `${locationOf(task)}/checkpoints`;
    const checkpoints = this.draft.list(folder, "folders").map((name) => {
      const meta = this.#tryObject(`${folder}/${name}/${CHECKPOINT_META}`, (record) =>
        readFields({ checkpoint_at: rawText, todos_count: integer() }, record),
      );
      return { name, at: meta?.values.checkpoint_at ?? "", todos: meta?.values.todos_count ?? 0 };
    });
    return checkpoints.sort((a, b) => (Date.parse(a.at) || 0) - (Date.parse(b.at) || 0));
  }

  async saveCheckpoint(task: Task, name: string, at: string): Promise<void> {
    const files = Object.values(TASK_FILES);
    const meta = { checkpoint_name: name, checkpoint_at: at, todos_count: task.todos.length, files };
    for (const file of files) {
      await this.writeFile(task, `checkpoints/${name}/${file}`, this.#bytes(task, file));
    }
    await this.writeFile(task, `checkpoints/${name}/${CHECKPOINT_META}`, `${JSON.stringify(meta, null, 2)}\n`);
  }

  async readCheckpoint(task: Task, name: string): Promise<Checkpoint | undefined> {
    const folder = `${locationOf(task)}/checkpoints/${name}`;
    const saved = readTask(this.draft, task, folder);
    const note = (file: string): string => this.draft.read(`${folder}/${file}`) ?? "";
    const { research, design } = TASK_FILES;
    return (
      saved && { task: saved, notes: { research: note(research), design: note(design), note: note(TASK_FILES.note) } }
    );
  }

  async readMode(): Promise<Mode> {
    return (
      this.#readObject(
        MODE_FILE,
        (record) => required(readFields(MODE_FIELDS, record).values.mode, "mode"),
        JSON5.parse,
      ) ?? "build"
    );
  }

  async writeMode(mode: Mode): Promise<void> {
    this.draft.write(MODE_FILE, `${JSON.stringify({ mode })}\n`);
  }

  async readRecord<K extends keyof Records>(kind: K, key: string): Promise<Records[K] | undefined> {
    const path = recordPath(kind, key);
    const record = this.#tryObject(path, (found) => found as Records[K]);
    if (!record && kind === "sessions" && this.draft.exists(path)) {
      this.appendLog(
        "faults",
        { ts: new Date().toISOString(), message: en.bindingLost(this.draft.describe(path)) },
        20,
      );
    }
    return record;
  }

  async writeRecord<K extends keyof Records>(kind: K, key: string, record: Records[K]): Promise<void> {
    const path = recordPath(kind, key);
    const text = `${JSON.stringify(record)}\n`;
    this.addsRecord ||= !this.draft.exists(path);
    if (kind === "memories" || kind === "months") this.draft.inPlace.set(path, text);
    else this.draft.write(path, text);
  }

  async readLog<K extends keyof Logs>(log: K): Promise<Logs[K][]> {
    return readLog(this.draft, log) as Logs[K][];
  }

  appendLog<K extends keyof Logs>(log: K, entry: Logs[K], maxEntries: number): void {
    this.logAppends.push({ log, entry, maxEntries });
  }

  #bytes(task: TaskAddress, file: string): Buffer {
    return this.draft.bytes(`${locationOf(task)}/${file}`) ?? Buffer.alloc(0);
  }

  /** For bookkeeping, whose damage must stop nothing. */
  #tryObject<T>(path: string, read: (record: Record<string, unknown>) => T): T | undefined {
    try {
      return this.#readObject(path, read);
    } catch {
      return undefined;
    }
  }

  #readObject<T>(
    path: string,
    read: (record: Record<string, unknown>) => T,
    parse: (source: string) => unknown = JSON.parse,
  ): T | undefined {
    const source = this.draft.read(path);
    if (source === undefined) return undefined;
    return parsingFile(this.draft.describe(path), () => {
      const record: unknown = parse(source);
      if (!isRecord(record)) throw invalid((m) => m.mustBeObject);
      return read(record);
    });
  }
}

function recordPath(kind: keyof Records, key: string): string {
  return `state/${kind}/${encodeKey(key)}.json`;
}
