import { skipUnusable } from "../errors/unusable.js";
import { encodeTask } from "../task/rules/state-format.js";
import { isOpen, TASK_FILES, type Task } from "../task/rules/task.js";
import { withoutPasses } from "../task/rules/todo-list.js";
import { TRAIL_FILE } from "../trail/rules/entry.js";
import type { Context } from "../workspace/context.js";
import { addTask, contentDigest, replaceTask, type TaskFiles } from "./store-copy.js";
import type { TaskCopy } from "./task-copy.js";

// Handing one task to another machine or person, and taking it back. Clocks cannot say which copy is the later one, so
// each copy lists the versions that it descends from.

/** The digest of each version that was exported, one a line. */
export const VERSIONS_FILE = "versions.txt";
/** A fork has the id of its task, this, and a number. */
const FORK_MARK = "+fork";

/** The task without what belongs to this machine or to its user: passes, the checkout and the trail. */
export async function packTask({ tx }: Pick<Context, "tx">, stored: Task): Promise<TaskCopy> {
  const digest = contentDigest(stored, await tx.readFolder(stored));
  if (!versionsIn(await tx.readFolder(stored)).includes(digest))
    await tx.appendFile(stored, VERSIONS_FILE, `${digest}\n`);
  if (!stored.created_at) await tx.save(stored); // A task of irmia's has no lasting identity until it is saved.

  const task = { ...withoutPasses(stored), checkout: undefined, mirror: undefined };
  const files = await tx.readFolder(stored);
  files.delete(TRAIL_FILE);
  files.set(TASK_FILES.state, Buffer.from(encodeTask(task)));
  const place = task.place === "archive" ? "archive" : "current";
  return { place, slug: task.slug, ref: { ...task, place }, files };
}

interface Received {
  outcome: "copied" | "present" | "updated" | "forked";
  slug: string;
}

export async function receiveTask(context: Context, sent: Task, files: TaskFiles): Promise<Received> {
  const { tx, now } = context;
  // Being imported counts as being touched, or an old task would go straight to the archive.
  const incoming = { ...withoutPasses(sent), checkout: undefined, updated_at: isOpen(sent) ? now : sent.updated_at };
  const theirs = contentDigest(incoming, files);
  const [origin = ""] = incoming.id.split(FORK_MARK);

  // The task itself, and then each fork that an earlier import has made of it.
  for (let n = 0; ; n++) {
    const id = n === 0 ? origin : `${origin}${FORK_MARK}${n}`;
    const local = await tx.findTask({ id, slug: incoming.slug }).catch(skipUnusable);
    if (!local) {
      const { slug } = await addTask(context, { ...incoming, id }, files);
      return { outcome: n === 0 ? "copied" : "forked", slug };
    }

    const localFiles = await tx.readFolder(local);
    const ours = contentDigest(local, localFiles);
    if ([ours, ...versionsIn(localFiles)].includes(theirs)) return { outcome: "present", slug: local.slug };
    if (versionsIn(files).includes(ours))
      return { outcome: "updated", slug: (await replaceTask(context, local, incoming, files)).slug };
  }
}

function versionsIn(files: TaskFiles): string[] {
  return files.get(VERSIONS_FILE)?.toString().match(/\w+/g) ?? [];
}
