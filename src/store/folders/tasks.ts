import { encodeTask } from "../../task/rules/state-format.js";
import { locationOf, TASK_FILES, type Task, type TaskRef } from "../../task/rules/task.js";
import { freeName, nthName } from "../../text/names.js";
import { CURRENT, type DamagedTask, type TaskAddress, type TaskStore } from "../contract/tasks.js";
import { readTask, readTaskOrDamage, type WritableFolders } from "./task-folder.js";

export function taskStore(folders: WritableFolders): TaskStore {
  const isArchived = async (slug: string): Promise<boolean> => folders.exists(`archive/${slug}`);

  async function tasksIn(place: "open" | "archive"): Promise<TaskAddress[]> {
    return (await folders.list(place, "folders")).map((slug) => ({ place, slug }));
  }

  async function listOpen(): Promise<TaskAddress[]> {
    const [hasCurrent, parallel] = await Promise.all([folders.exists("current"), tasksIn("open")]);
    return hasCurrent ? [CURRENT, ...parallel] : parallel;
  }

  async function* placesToLook(slug: string): AsyncGenerator<TaskAddress> {
    // A database answers these two together, and remembers them.
    await Promise.all([folders.exists(`open/${slug}`), folders.exists("current")]);
    yield { place: "open", slug };
    yield CURRENT;
    for (let n = 1; await isArchived(nthName(slug, n)); n++) yield { place: "archive", slug: nthName(slug, n) };
    yield* await tasksIn("open"); // It may have been renamed.
  }

  async function save(task: Task): Promise<void> {
    await folders.write(`${locationOf(task)}/${TASK_FILES.state}`, Buffer.from(encodeTask(task)));
  }

  async function move(task: Task, to: TaskAddress): Promise<Task> {
    const moved = { ...task, ...to };
    await folders.move(locationOf(task), locationOf(moved));
    await save(moved);
    return moved;
  }

  return {
    isArchived,
    save,
    listOpen,
    listTasks: async () => [...(await listOpen()), ...(await tasksIn("archive"))],

    async openTasks(addresses) {
      const tasks = await Promise.all((addresses ?? (await listOpen())).map((each) => readTaskOrDamage(folders, each)));
      return tasks.filter((task) => task !== undefined);
    },

    async findOpen(slug: string): Promise<Task | undefined> {
      const parallel = await readTask(folders, { place: "open", slug });
      if (parallel) return parallel;
      const current = await readTaskOrDamage(folders, CURRENT);
      // A damaged current task may be the one that was asked for, unless the archive has that one.
      if (current && "error" in current) return (await isArchived(slug)) ? undefined : Promise.reject(current.error);
      return current?.slug === slug ? current : undefined;
    },

    findArchived: (slug) => readTask(folders, { place: "archive", slug }),

    async findTask({ id, slug }: TaskRef): Promise<Task | undefined> {
      let damaged: DamagedTask | undefined;
      for await (const address of placesToLook(slug)) {
        const task = await readTaskOrDamage(folders, address);
        if (task && "error" in task) damaged ??= task;
        else if (task?.id === id) return task;
      }
      if (damaged) throw damaged.error;
      return undefined;
    },

    async create(details: Omit<Task, "place">): Promise<Task> {
      // Notes that an agent wrote there after its task had gone are not this task's to overwrite.
      let taken = false;
      for (const file of Object.values(TASK_FILES)) taken ||= await folders.exists(`current/${file}`);
      const task: Task = { ...details, place: taken ? "open" : "current" };
      await save(task);
      return task;
    },

    archive: async (task) => move(task, { place: "archive", slug: await freeName(task.slug, isArchived) }),

    async reopen(task: Task): Promise<Task> {
      const slug = await freeName(task.slug, async (name) => folders.exists(`open/${name}`));
      return move(task, { place: (await folders.exists("current")) ? "open" : "current", slug });
    },
  };
}
