import { useCallback, useLayoutEffect, useState } from "preact/hooks";
import { type Client, type Params, queryOf, RequestError } from "./client.js";
import { useConnection } from "./connection.js";

export interface Live<Data> {
  /** The last that loaded. It outlasts a failure and a change of request, so that nothing flickers or loses focus. */
  data?: Data;
  /** Why the last load failed. Being offline is left out, since the page says that once for all. */
  error?: RequestError;
}

/** The reply to a GET, kept up to date. */
export function useLive<Data>(endpoint: string, params: Params = {}): Live<Data> {
  return useLiveLoad(useCallback((client) => client.get<Data>(endpoint, params), [endpoint, queryOf(params)]));
}

/** Runs `load` now and on every change. One load runs at a time, so a result never replaces a newer one. */
export function useLiveLoad<Data>(load: (client: Client) => Promise<Data>): Live<Data> {
  const { client, watchers } = useConnection();
  const [live, setLive] = useState<Live<Data>>({});

  useLayoutEffect(() => {
    let wanted = true;
    let loading = false;
    let outdated = false;

    const loadOnce = async () => {
      try {
        const data = await load(client);
        if (wanted) setLive((old) => (!old.error && isSame(old.data, data) ? old : { data }));
      } catch (thrown) {
        const error = RequestError.from(thrown);
        if (wanted && error.code !== "offline") setLive(({ data }) => ({ data, error }));
      }
    };
    const reload = async () => {
      outdated = true;
      if (loading) return;
      loading = true;
      while (outdated && wanted) {
        outdated = false;
        await loadOnce();
      }
      loading = false;
    };

    watchers.add(reload);
    void reload();
    return () => {
      wanted = false;
      watchers.delete(reload);
    };
  }, [client, watchers, load]);

  return live;
}

export function isSame(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}
