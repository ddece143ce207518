import type { LoadedConfig } from "../config/config-file.js";
import { unlessRefused } from "../errors/expected.js";
import { hasWorktrees } from "../git/checkout.js";
import { openStore } from "../store/open-store.js";
import type { Store } from "../store/store.js";
import type { Runtime } from "../workspace/context.js";
import type { ServiceOptions } from "../workspace/options.js";
import { type DataPlace, dataPlaceOf } from "./data-folder.js";
import { mendLinks } from "./links.js";
import { type Moved, type MoveOptions, moveData } from "./move-root.js";
import type { Root } from "./root.js";
import { keepStateOutOfGit, keepUp } from "./upkeep.js";

type StoreOptions = Pick<ServiceOptions, "env" | "home" | "store" | "onIndexProgress">;

interface Use {
  isEvent?: boolean;
  /** Hears of a fault that comes after the change has been stored. */
  onFault(error: unknown): Promise<void>;
}

/** Opens the store that holds a root's data, and decides when upkeep or a move is due. It lasts as long as its process. */
export class DataKeeper {
  /** By database URL, or by folder, which an edit of the config can change. */
  readonly #stores = new Map<string, Promise<Store>>();
  #mended: Root | undefined;
  #keptUp: { root: Root; store: Store } | undefined;
  #mayHaveToMove = false;

  async open(
    root: Root,
    { config, file }: LoadedConfig,
    options: StoreOptions,
    { isEvent, onFault }: Use,
  ): Promise<Pick<Runtime, "store" | "dataRoot" | "upkeep">> {
    const place = (): DataPlace =>
      dataPlaceOf(root, { configured: config.data_root, configFile: file, home: options.home, isEvent });
    const { dataRoot, inUse } = place();
    if (!isEvent) this.#mendLinksOnce(root);

    const afterWrite = async (runtime: Runtime, changedTasks: boolean): Promise<void> => {
      const { store } = runtime;
      // A write to a session changes no link, so only the first one in a store is followed by upkeep.
      const isFirst = this.#keptUp?.root !== root || this.#keptUp.store !== store;
      const isDue = isFirst || changedTasks || keepStateOutOfGit(runtime);
      this.#keptUp = { root, store };
      this.#mayHaveToMove ||= !options.store && (isDue || inUse !== dataRoot);
      if (isDue) await keepUp(runtime, isEvent).catch(onFault);
    };
    return {
      store: options.store ?? (await this.#store(inUse, options)),
      dataRoot,
      upkeep: { afterWrite, isOutdated: () => inUse !== dataRoot && place().inUse !== inUse },
    };
  }

  /**
   * Runs `work`, and then brings the data to where it belongs. Work that fails because another process moved the data
   * under it is done again in the new place. Returns the runtime to go on with.
   */
  async run<T>(
    open: () => Promise<Runtime>,
    work: (runtime: Runtime) => Promise<T>,
    { isEvent, onFault, home }: Use & { home?: string },
  ): Promise<[Runtime, T]> {
    const runtime = await open();
    let result: T;
    try {
      result = await work(runtime);
    } catch (error) {
      if (!runtime.upkeep?.isOutdated?.()) throw error;
      return this.run(open, work, { isEvent, onFault, home });
    }
    if (!this.#mayHaveToMove) return [runtime, result];
    this.#mayHaveToMove = false;
    const moved = await this.move(runtime, open, { home, isEvent }).catch(onFault);
    return [moved?.runtime ?? runtime, result];
  }

  /** Returns nothing if all is in its place. */
  async move(
    before: Runtime,
    reopen: () => Promise<Runtime>,
    options: MoveOptions & { isEvent?: boolean },
  ): Promise<{ moved: Moved; runtime: Runtime } | undefined> {
    const moved = await moveData(before, options);
    if (!moved) return undefined;
    const runtime = await reopen();
    // The paths of an old root go on working, whatever it was that moved it.
    await keepUp(runtime, options.isEvent && !moved.backup);
    return { moved, runtime };
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#stores.values()].map(async (store) => (await store).close()));
  }

  /** A move of the main checkout breaks the links in its worktrees, and no write need follow it. */
  #mendLinksOnce(root: Root): void {
    const { path, checkout } = root;
    if (root !== this.#mended && checkout && hasWorktrees(checkout)) unlessRefused(() => mendLinks(path, checkout));
    this.#mended = root;
  }

  #store(folder: string, { env, onIndexProgress }: StoreOptions): Promise<Store> {
    const databaseUrl = env.TASKKEEL_DATABASE_URL;
    const key = databaseUrl || folder;
    const store = this.#stores.get(key) ?? openStore({ folder, databaseUrl, onIndexProgress });
    this.#stores.set(key, store);
    return store;
  }
}
