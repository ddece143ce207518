import { isSearchedNote, type SearchDocument, searchDocument } from "../../core/search.js";
import { TASK_FILES } from "../../core/task.js";
import { countByStatus } from "../../core/todos.js";
import type { ArchiveEntry } from "../store.js";
import type { Folder } from "./folder.js";
import { readTaskOrDamage } from "./task-folder.js";

/** An archive folder as the index needs it. What cannot be read is left out, and the rest still counts. */
export function readArchived(folder: Folder, slug: string): { entry: ArchiveEntry; document: SearchDocument } {
  const path = `archive/${slug}`;
  const readable = (file: string): string => {
    try {
      return folder.read(`${path}/${file}`) ?? "";
    } catch {
      return "";
    }
  };
  const found = readTaskOrDamage(folder, { place: "archive", slug });
  const task = found && !("error" in found) ? found : undefined;
  const notes = folder.list(path, "files").filter(isSearchedNote);
  const { completed, cancelled } = countByStatus(task?.todos ?? []);

  // irmia wrote a task's finish time only into its log.
  const finished =
    task?.finished_at ??
    readable(TASK_FILES.progress)
      .match(/(?<=^\[)[^\]\n]+/gm)
      ?.at(-1);
  const time = Date.parse(finished ?? "") || Date.parse(task?.updated_at ?? "") || folder.stat(path)?.mtimeMs;
  return {
    entry: {
      slug,
      title: task?.title ?? slug,
      tags: task?.tags ?? [],
      summary: task?.todos[0]?.content ?? "",
      count: task?.todos.length ?? 0,
      completed: completed + cancelled,
      cancelled,
      completed_at: new Date(time ?? 0).toISOString(),
      damaged: !task,
    },
    document: searchDocument(task ?? { slug }, Object.fromEntries(notes.map((file) => [file, readable(file)]))),
  };
}

/** Changes whenever a file that is indexed does. */
export function fingerprint(folder: Folder, slug: string): string {
  const files = folder
    .list(`archive/${slug}`, "files")
    .filter((file) => file === TASK_FILES.state || isSearchedNote(file));
  const stats = files.map((file) => folder.stat(`archive/${slug}/${file}`));
  return stats.map((each) => `${each?.size}@${each?.ctimeMs}`).join();
}
