import { parsingFile, TaskkeelError } from "../../core/errors.js";
import { decodeTask } from "../../core/state-format.js";
import { locationOf, TASK_FILES, type Task } from "../../core/task.js";
import type { DamagedTask, TaskAddress } from "../store.js";
import type { Files } from "./folder.js";

/** Reads the task at `address`, or its copy in `folder`. A folder that holds only stray files is no task. */
export function readTask(files: Files, address: TaskAddress, folder = locationOf(address)): Task | undefined {
  const path = `${folder}/${TASK_FILES.state}`;
  const source = files.read(path);
  if (source !== undefined) {
    const slug = address.place === "current" ? undefined : address.slug;
    return parsingFile(files.describe(path), () => decodeTask(source, address.place, slug));
  }
  if (![TASK_FILES.work_order, TASK_FILES.progress].some((file) => files.exists(`${folder}/${file}`))) return undefined;
  throw new TaskkeelError("damaged_file", (m) => m.stateMissing(files.describe(path)));
}

export function readTaskOrDamage(files: Files, address: TaskAddress): Task | DamagedTask | undefined {
  try {
    return readTask(files, address);
  } catch (error) {
    if (error instanceof TaskkeelError) return { ...address, error };
    throw error;
  }
}
