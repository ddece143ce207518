import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder } from "../files/folder.js";
import { resolvePath } from "../files/paths.js";
import { invalid } from "../schema/fields.js";
import type { Store } from "../store/store.js";
import type { Runtime } from "../workspace/context.js";
import { takenUpTemplates, templatesNotTakenUp, trackedIn, tracksState } from "./committed.js";
import { foldersInPlace } from "./folder-contents.js";
import { mergeFolder, withFolder } from "./move-root.js";

// What came with the repository in its `.taskkeel`, and how the user takes it up.

/** Whether the root holds anything that is not in use because it is committed. */
export async function hasSomethingToTakeUp(runtime: Runtime): Promise<boolean> {
  const { root, dataRoot, scope } = runtime;
  if (!root.checkout) return false;
  if (unusedDataRoot(runtime) || templatesNotTakenUp(root, root.path).length > 0) return true;
  if (dataRoot === root.path || trackedIn(root.path, foldersInPlace(root.path)).length === 0) return false;
  // An import keeps each task's name, so one that the store knows by name has been taken up.
  const names = (store: Store): Promise<string[]> =>
    store.transact(scope, async (tx) => {
      const archived = (await tx.listTasks()).filter(({ place }) => place === "archive");
      return [...(await tx.openTasks()), ...archived].map(({ slug }) => slug);
    });
  const known = new Set(await names(runtime.store));
  return (await withFolder(root.path, names)).some((slug) => !known.has(slug));
}

/** Returns how many there were. */
export function takeUpTemplates({ root, dataRoot }: Pick<Runtime, "root" | "dataRoot">): number {
  const copies = takenUpTemplates(root);
  if (copies === undefined) return 0;
  makeFolder(copies);
  let count = 0;
  for (const folder of new Set([dataRoot, root.path]))
    for (const name of templatesNotTakenUp(root, folder)) {
      copyFileSync(join(folder, "templates", name), join(copies, name));
      count++;
    }
  return count;
}

/** Starts to use a committed `data_root`, with all that was stored in the meantime. Returns that folder, if there is one. */
export async function takeUpDataRoot(runtime: Runtime): Promise<string | undefined> {
  const folder = unusedDataRoot(runtime);
  if (folder === undefined) return undefined;
  if (tracksState(folder)) throw invalid((m) => m.root.tracksState(folder));
  makeFolder(join(folder, "state"));
  writeFileSync(join(folder, "state", ".gitignore"), "*\n");
  await mergeFolder({ ...runtime, dataRoot: folder }, runtime.dataRoot, { sourceIsLive: true });
  return folder;
}

function unusedDataRoot({ root, config, dataRoot }: Pick<Runtime, "root" | "config" | "dataRoot">): string | undefined {
  const named = config.data_root === undefined ? undefined : resolvePath(root.path, config.data_root);
  return named === dataRoot ? undefined : named;
}
