import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TaskkeelError } from "../errors/errors.js";
import { unlessRefused } from "../errors/expected.js";
import { hasWorktrees, keepCheckoutId } from "../git/checkout.js";
import { CURRENT } from "../store/contract/tasks.js";
import { CONFIG_NAMES, SHARED_ROOT_CONFIG } from "../store/root-layout.js";
import { belongsHere } from "../task/checkout.js";
import { loadIndex } from "../task/open-tasks.js";
import type { Context, Runtime } from "../workspace/context.js";
import { withTransaction } from "../workspace/transaction.js";
import { markMoved } from "./data-folder.js";
import { entryAt, hasDataInPlace } from "./folder-contents.js";
import { hasLinks, makeLinks, mendLinks } from "./links.js";
import { makePrivate } from "./privacy.js";
import { gitDataFolder, type Root } from "./root.js";

/**
 * Keeps up what surrounds the store. The change is stored already, Windows may not allow links and a project may be
 * read-only, so a step that the system refuses waits for the next time.
 */
export async function keepUp(runtime: Runtime, isEvent = false): Promise<void> {
  const { root, store } = runtime;
  const { path, checkout } = root;
  if (checkout) unlessRefused(() => keepCheckoutId(checkout));
  if (store.localFolder("") === undefined) return;
  unlessRefused(() => makePrivate(store.location));
  keepStateOutOfGit(runtime);
  unlessRefused(() => keepInherited(root));
  if (!checkout) return;
  unlessRefused(() => mendLinks(path, checkout));
  if (store.location !== gitDataFolder(path, checkout)) return;

  // The links show the default scope, of which a transaction in another knows nothing.
  const { scope } = runtime;
  if (scope !== "" && hasLinks(path) && existsSync(join(path, "scopes"))) return;
  const isShared = hasWorktrees(checkout);
  const own = isShared && scope === "" ? await ownTaskFolder(runtime) : "current";
  const hasTask = own !== undefined && existsSync(join(store.localFolder(scope) ?? "", own));
  if (isEvent && !hasTask && !hasLinks(path)) return;
  unlessRefused(() => {
    makeLinks(path, checkout, isShared && scope !== "" ? undefined : own);
    if (hasLinks(path)) markMoved(path, checkout);
  });
}

/**
 * Git goes by the nearest `.gitignore`, so none that was committed further up can let a trail through. Returns whether
 * the file had to be written, which shows that the folder is new.
 */
export function keepStateOutOfGit({ store, scope }: Pick<Runtime, "store" | "scope">): boolean {
  const folder = store.localFolder(scope);
  if (folder === undefined) return false;
  const file = join(folder, "state", ".gitignore");
  const isMissing = !unlessRefused(() => entryAt(file))?.size;
  if (isMissing) unlessRefused(() => writeFileSync(file, "*\n"));
  return isMissing;
}

/** A root that a person made with `mkdir` can no longer be told from any other once it holds data. */
function keepInherited(root: Root): void {
  if (!root.wasEmpty || !hasDataInPlace(root.path)) return;
  root.wasEmpty = false;
  if (!CONFIG_NAMES.some((name) => entryAt(join(root.path, name))))
    writeFileSync(join(root.path, "config.yaml"), SHARED_ROOT_CONFIG, { flag: "wx" });
}

/** With several checkouts, the task in `current` may be another's. */
function ownTaskFolder(runtime: Runtime): Promise<string | undefined> {
  const find = async (context: Context): Promise<string | undefined> => {
    const [current] = await context.tx.openTasks([CURRENT]);
    if (current && belongsHere(context, current)) return "current";
    const own = (await loadIndex(context.tx)).recent.find((task) => belongsHere(context, task));
    return own && `open/${own.slug}`;
  };
  return withTransaction({ ...runtime, upkeep: undefined }, {}, find).catch((error: unknown) => {
    // A task that cannot be read still has a link, so that it can be mended.
    if (error instanceof TaskkeelError) return "current";
    throw error;
  });
}
