import { skipUnusable } from "../../errors/unusable.js";
import { integer, rawText, readFields, requireRecord } from "../../schema/fields.js";
import { encodeTask } from "../../task/rules/state-format.js";
import { locationOf, TASK_FILES, type Task } from "../../task/rules/task.js";
import { isSafeName, slugWords } from "../../text/names.js";
import type { CheckpointInfo } from "../../tools/rules/api.js";
import type { CheckpointStore } from "../contract/tasks.js";
import { sha256 } from "../encoding.js";
import { readTask, readTextIn, type WritableFolders } from "./task-folder.js";

const META_FILE = "_checkpoint_meta.json";
const META_FIELDS = { checkpoint_name: rawText, checkpoint_at: rawText, todos_count: integer() };

/** A name that cannot be a folder's on every system is kept in the meta file, and gives its first words to the folder. */
function folderName(name: string): string {
  return isSafeName(name) ? name : `${slugWords(name)}~${sha256(name).toString("hex").slice(0, 16)}`;
}

export function checkpointStore(folders: WritableFolders): CheckpointStore {
  const homeOf = (task: Task): string => `${locationOf(task)}/checkpoints`;

  /** irmia named a folder whatever it was given. */
  async function folderOf(task: Task, name: string): Promise<string> {
    const isThere = !isSafeName(name) && (await folders.list(homeOf(task), "folders")).includes(name);
    return `${homeOf(task)}/${isThere ? name : folderName(name)}`;
  }

  return {
    async listCheckpoints(task) {
      const checkpoints: CheckpointInfo[] = [];
      for (const folder of await folders.list(homeOf(task), "folders")) {
        const meta = await readTextIn(folders, `${homeOf(task)}/${folder}/${META_FILE}`)
          .then((source = "") => readFields(META_FIELDS, requireRecord(JSON.parse(source))).values)
          .catch(skipUnusable); // It is only bookkeeping, and its damage must stop nothing.
        const given = meta?.checkpoint_name ?? folder;
        const name = folderName(given) === folder ? given : folder;
        checkpoints.push({ name, at: meta?.checkpoint_at ?? "", todos: meta?.todos_count ?? 0 });
      }
      return checkpoints.sort((a, b) => (Date.parse(a.at) || 0) - (Date.parse(b.at) || 0));
    },

    async saveCheckpoint(task, name, at) {
      const folder = await folderOf(task, name);
      const files = Object.values(TASK_FILES);
      const meta = { checkpoint_name: name, checkpoint_at: at, todos_count: task.todos.length, files };
      for (const file of files) {
        const content =
          file === TASK_FILES.state ? encodeTask(task) : await folders.bytes(`${locationOf(task)}/${file}`);
        await folders.write(`${folder}/${file}`, Buffer.from(content ?? ""));
      }
      await folders.write(`${folder}/${META_FILE}`, Buffer.from(`${JSON.stringify(meta, null, 2)}\n`));
    },

    async readCheckpoint(task, name) {
      const folder = await folderOf(task, name);
      const saved = await readTask(folders, task, folder);
      if (!saved) return undefined;
      const text = async (file: string): Promise<string> => (await readTextIn(folders, `${folder}/${file}`)) ?? "";
      const { research, design, note } = TASK_FILES;
      return {
        task: saved,
        notes: { research: await text(research), design: await text(design), note: await text(note) },
      };
    },
  };
}
