import { useCallback, useLayoutEffect, useState } from "preact/hooks";
import { type Client, type Params, queryOf, RequestError } from "./client.js";
import { useConnection } from "./connection.js";

export interface Live<Data> {
  /** The last that loaded. It outlasts a failure and a change of request, so that nothing flickers or loses focus. */
  data?: Data;
  /** Why the last load failed. Being offline is left out, since the page says that once for all. */
  error?: RequestError;
}

/** The reply to a GET, kept up to date. With no `endpoint` there is none. */
export function useLive<Data>(
  endpoint: string | undefined,
  params: Params = {},
  { everywhere = false } = {},
): Live<Data> {
  const load = async (client: Client) => (endpoint ? client.get<Data>(endpoint, params) : undefined);
  return useLiveLoad(useCallback(load, [endpoint, queryOf(params)]), everywhere);
}

/**
 * Runs `load` now and on every change in the page's project, or with `everywhere` in any. One load runs at a time, so
 * a result never replaces a newer one.
 */
export function useLiveLoad<Data>(load: (client: Client) => Promise<Data | undefined>, everywhere = false): Live<Data> {
  const { client, watchers } = useConnection();
  const [live, setLive] = useState<Live<Data>>({});

  useLayoutEffect(() => {
    let wanted = true;
    const reload = oneAtATime(async () => {
      if (!wanted) return;
      try {
        const data = await load(client);
        if (wanted) setLive((old) => (!old.error && isSame(old.data, data) ? old : { data }));
      } catch (thrown) {
        const error = RequestError.from(thrown);
        if (wanted && error.code !== "offline") setLive(({ data }) => ({ data, error }));
      }
    });

    const watcher = (isElsewhere: boolean) => (everywhere || !isElsewhere) && reload();
    watchers.add(watcher);
    void reload();
    return () => {
      wanted = false;
      watchers.delete(watcher);
    };
  }, [client, watchers, load]);

  return live;
}

/** Calls that come while `run` is under way are answered by one more run. */
export function oneAtATime(run: () => Promise<void>): () => Promise<void> {
  let running = false;
  let outdated = false;
  return async () => {
    outdated = true;
    if (running) return;
    running = true;
    while (outdated) {
      outdated = false;
      await run();
    }
    running = false;
  };
}

export function isSame(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}
