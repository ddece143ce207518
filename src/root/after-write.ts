import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hasWorktrees, keepCheckoutId } from "../git/checkout.js";
import { CURRENT } from "../store/contract/tasks.js";
import { CONFIG_NAMES, SHARED_ROOT_CONFIG } from "../store/root-layout.js";
import { belongsHere } from "../task/checkout.js";
import { loadIndex } from "../task/open-tasks.js";
import type { Context, Runtime } from "../workspace/context.js";
import { markMoved } from "./data-folder.js";
import { entryAt, foldersInPlace } from "./folder-contents.js";
import { hasLinks, makeLinks, removeDanglingLinks } from "./links.js";
import { makePrivate } from "./privacy.js";
import { gitDataFolder } from "./root.js";

/** The folder of the task that `.taskkeel/current` should lead to. With several checkouts, `current` may be another's. */
export async function ownTaskFolder(context: Context): Promise<string | undefined> {
  const { root, scope, tx, store } = context;
  if (!root.checkout || store.localFolder("") === undefined) return undefined;
  if (scope !== "" || !hasWorktrees(root.checkout)) return "current";
  const [current] = await tx.openTasks([CURRENT]);
  if (current && belongsHere(context, current)) return "current";
  const own = (await loadIndex(tx)).recent.find((task) => belongsHere(context, task));
  return own && `open/${own.slug}`;
}

/**
 * Keeps up what surrounds the store. The change is stored already, Windows may not allow links and a project may be
 * read-only, so a step that fails is only tried again after the next write.
 */
export function afterWrite(runtime: Runtime, ownTask: string | undefined): void {
  const { root, store } = runtime;
  const steps: (() => void)[] = [() => root.checkout && keepCheckoutId(root.checkout)];
  if (store.localFolder("") !== undefined)
    steps.push(
      () => makePrivate(store.location),
      () => keepStateOutOfGit(runtime),
      () => keepInherited(runtime),
      () => root.checkout && removeDanglingLinks(root.path, root.checkout),
      () => refreshLinks(runtime, ownTask),
    );
  for (const step of steps) {
    try {
      step();
    } catch {
      // The next write tries again.
    }
  }
}

/** Git goes by the nearest `.gitignore`, so none that was committed further up can let a trail through. */
function keepStateOutOfGit({ store, scope }: Runtime): void {
  const file = join(store.localFolder(scope) ?? "", "state", ".gitignore");
  if (!entryAt(file)?.size) writeFileSync(file, "*\n");
}

/** A root that a person made with `mkdir` can no longer be told from any other once it holds data. */
function keepInherited({ root }: Runtime): void {
  if (root.wasEmpty && foldersInPlace(root.path).length > 0) {
    root.wasEmpty = false;
    if (!CONFIG_NAMES.some((name) => entryAt(join(root.path, name))))
      writeFileSync(join(root.path, "config.yaml"), SHARED_ROOT_CONFIG, { flag: "wx" });
  }
}

function refreshLinks({ root: { path, checkout }, store, scope, isEvent }: Runtime, ownTask?: string): void {
  if (!checkout || store.location !== gitDataFolder(path, checkout)) return;
  // The links show the default scope, of which a transaction in another knows nothing.
  if (scope !== "" && hasLinks(path) && existsSync(join(path, "scopes"))) return;
  const hasTask = ownTask !== undefined && existsSync(join(store.localFolder(scope) ?? "", ownTask));
  if (isEvent && !hasTask && !hasLinks(path)) return;
  makeLinks(path, checkout, scope === "" || !hasWorktrees(checkout) ? ownTask : undefined);
  if (hasLinks(path)) markMoved(path, checkout);
}
