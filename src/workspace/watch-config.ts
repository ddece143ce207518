import type { Store } from "../store/store.js";
import type { Runtimes } from "./runtimes.js";

const LOOK_EVERY_MS = 250;

/**
 * Reports what a watcher of the store cannot hear of: a change of the config, and every change once the data has gone to
 * another store. Returns the way to stop.
 */
export function watchConfig(runtimes: Runtimes, onChange: () => void): () => void {
  let [settings, store, stopStore, isStopped]: [unknown?, Store?, (() => void)?, boolean?] = [];
  const look = async (): Promise<void> => {
    const found = await runtimes.open().catch((error: unknown) => ({ config: String(error), store }));
    if (isStopped) return;
    const hasMoved = settings !== undefined && found.store !== store;
    if (hasMoved) {
      stopStore?.();
      stopStore = found.store?.watch(runtimes.scope, onChange);
    }
    if (hasMoved || found.config !== (settings ?? found.config)) onChange();
    [settings, store] = [found.config, found.store];
  };
  void look();
  const timer = setInterval(look, LOOK_EVERY_MS).unref();
  return () => {
    isStopped = true;
    clearInterval(timer);
    stopStore?.();
  };
}
