import { finishTime } from "../../archive/rules/finish-time.js";
import { isSearchedNote, type SearchDocument, searchDocument } from "../../archive/rules/search.js";
import { parsingFile, TaskkeelError } from "../../errors/errors.js";
import { skipUnusable } from "../../errors/unusable.js";
import { decodeText } from "../../files/text-file.js";
import { fromJsonLines } from "../../schema/json.js";
import { decodeTask } from "../../task/rules/state-format.js";
import { locationOf, TASK_FILES, type Task } from "../../task/rules/task.js";
import { countByStatus } from "../../task/rules/todo-list.js";
import { isTrailEntry, searchedText, TRAIL_FILE, type TrailEntry } from "../../trail/rules/entry.js";
import type { ArchiveEntry } from "../contract/archive.js";
import type { DamagedTask, TaskAddress } from "../contract/tasks.js";

// In every store a task is a folder of named files. So they share one format, and a task moves between them unchanged.

type Eventually<T> = T | Promise<T>;

/** One scope's task folders, by paths such as `open/<slug>/04_note.md`. */
export interface TaskFolders {
  /** For messages. */
  describe(path: string): string;
  exists(path: string): Eventually<boolean>;
  bytes(path: string): Eventually<Buffer | undefined>;
  /** Sorted names, without hidden ones. */
  list(path: string, kind: "files" | "folders"): Eventually<string[]>;
}

export interface WritableFolders extends TaskFolders {
  write(path: string, content: Buffer): Eventually<void>;
  /** Moves a task's folder to a path where nothing is. */
  move(from: string, to: string): Eventually<void>;
}

export async function readTextIn(folders: TaskFolders, path: string): Promise<string | undefined> {
  const bytes = await folders.bytes(path);
  return bytes && decodeText(folders.describe(path), bytes);
}

/** Reads the task at `address`, or its copy in `folder`. A folder that holds only stray files is no task. */
export async function readTask(
  folders: TaskFolders,
  address: TaskAddress,
  folder = locationOf(address),
): Promise<Task | undefined> {
  const path = `${folder}/${TASK_FILES.state}`;
  const source = await readTextIn(folders, path);
  if (source !== undefined) {
    const slug = address.place === "current" ? undefined : address.slug;
    return parsingFile(folders.describe(path), () => decodeTask(source, address.place, slug));
  }
  for (const file of [TASK_FILES.work_order, TASK_FILES.progress]) {
    if (await folders.exists(`${folder}/${file}`))
      throw new TaskkeelError("damaged_file", (m) => m.stateMissing(folders.describe(path)));
  }
  return undefined;
}

export async function readTrailIn(folders: TaskFolders, address: TaskAddress): Promise<TrailEntry[]> {
  return fromJsonLines(await folders.bytes(`${locationOf(address)}/${TRAIL_FILE}`)).filter(isTrailEntry);
}

export function readTaskOrDamage(folders: TaskFolders, address: TaskAddress): Promise<Task | DamagedTask | undefined> {
  return readTask(folders, address).catch((error: unknown) =>
    error instanceof TaskkeelError ? { ...address, error } : Promise.reject(error),
  );
}

/**
 * An archived task as an index needs it. What cannot be read is left out, and the rest still counts. `changedAt` stands
 * in for a finish time that the task does not have.
 */
export async function readArchived(
  folders: TaskFolders,
  slug: string,
  changedAt = 0,
): Promise<{ entry: ArchiveEntry; document: SearchDocument }> {
  const path = `archive/${slug}`;
  const readable = async (file: string): Promise<string> =>
    (await readTextIn(folders, `${path}/${file}`).catch(skipUnusable)) ?? "";
  const found = await readTaskOrDamage(folders, { place: "archive", slug });
  const task = found && !("error" in found) ? found : undefined;
  const notes: Record<string, string> = {};
  for (const file of (await folders.list(path, "files")).filter(isSearchedNote)) notes[file] = await readable(file);
  const trail = (await readTrailIn(folders, { place: "archive", slug }).catch(skipUnusable)) ?? [];
  if (trail.length > 0) notes[TRAIL_FILE] = searchedText(trail);
  const { completed, cancelled } = countByStatus(task?.todos ?? []);

  const finished = await finishTime(task, () => readable(TASK_FILES.progress));
  return {
    entry: {
      slug,
      title: task?.title ?? slug,
      tags: task?.tags ?? [],
      summary: task?.todos[0]?.content ?? "",
      count: task?.todos.length ?? 0,
      completed: completed + cancelled,
      cancelled,
      completed_at: finished ?? new Date(changedAt).toISOString(),
      ...(task?.left_unfinished && { left_unfinished: true }),
      damaged: !task,
    },
    document: searchDocument(task ?? { slug }, notes),
  };
}
