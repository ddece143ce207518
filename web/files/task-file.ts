import type { FileView } from "../../src/steering/routes/wire.js";
import { TASK_FILES } from "../../src/task/rules/task.js";
import type { Client } from "../client/client.js";

/** The files that every task has, in the order in which people want them. */
export const PURPOSES = ["research", "design", "note", "work_order", "progress", "state"] as const;

export function purposeOf(name: string) {
  return PURPOSES.find((purpose) => TASK_FILES[purpose] === name);
}

/** A loader for `useLiveLoad`. The text of a file that has not changed is not sent again. */
export function fileLoader(task: string, name: string, archived?: boolean) {
  let last: FileView | undefined;
  return async (client: Client) => {
    const query = { task, name, archived: archived ? 1 : undefined, digest: last?.digest };
    last = { text: last?.text, ...(await client.get<FileView>("file", query)) };
    return { name, task: last.task, text: last.text ?? "" };
  };
}
