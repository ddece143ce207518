import type { Store } from "../store/store.js";
import type { Runtimes } from "./runtimes.js";

const FOLLOW_STORE_EVERY_MS = 500;

/**
 * Reports what a watcher of the store cannot hear of: a change of the config, and every change once the data has gone to
 * another store. Returns the way to stop.
 */
export function watchConfig(runtimes: Runtimes, onChange: () => void): () => void {
  const stopConfig = runtimes.shared.configFile.watch(onChange);
  let [store, stopStore, isStopped]: [Store?, (() => void)?, boolean?] = [];
  const follow = async (): Promise<void> => {
    // Whoever reads after a change is told why the root cannot be opened.
    const runtime = await runtimes.open({ config: "last" }).catch(() => undefined);
    if (isStopped || !runtime || runtime.store === store) return;
    const isFirst = store === undefined;
    store = runtime.store;
    if (isFirst) return;
    stopStore?.();
    stopStore = store.watch(runtimes.scope, onChange);
    onChange();
  };
  void follow();
  const timer = setInterval(follow, FOLLOW_STORE_EVERY_MS).unref();
  return () => {
    isStopped = true;
    clearInterval(timer);
    stopConfig();
    stopStore?.();
  };
}
