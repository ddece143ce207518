import { locationOf } from "../../task/rules/task.js";
import type { TaskAddress, TaskFileStore } from "../contract/tasks.js";
import { readTextIn, readTrailIn, type WritableFolders } from "./task-folder.js";

export function taskFileStore(folders: WritableFolders): TaskFileStore {
  const pathOf = (task: TaskAddress, file: string): string => `${locationOf(task)}/${file}`;
  const bytes = async (task: TaskAddress, file: string): Promise<Buffer> =>
    (await folders.bytes(pathOf(task, file))) ?? Buffer.alloc(0);

  return {
    listFiles: async (task) => folders.list(locationOf(task), "files"),
    readFile: (task, file) => readTextIn(folders, pathOf(task, file)),
    readTaskTrail: (task) => readTrailIn(folders, task),
    writeFile: async (task, file, content) => folders.write(pathOf(task, file), Buffer.from(content)),

    async readFolder(task) {
      const files = new Map<string, Buffer>();
      const visit = async (below: string): Promise<void> => {
        const folder = pathOf(task, below).slice(0, -1);
        for (const name of await folders.list(folder, "files"))
          files.set(below + name, await bytes(task, below + name));
        for (const name of await folders.list(folder, "folders")) await visit(`${below}${name}/`);
      };
      await visit("");
      return files;
    },

    async appendFile(task, file, lines) {
      const old = await bytes(task, file);
      const lastLineIsOpen = old.length > 0 && old.at(-1) !== "\n".charCodeAt(0);
      await folders.write(pathOf(task, file), Buffer.concat([old, Buffer.from(lastLineIsOpen ? `\n${lines}` : lines)]));
    },
  };
}
