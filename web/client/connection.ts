import { createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type Client, clientOver, type Params, queryOf, type Transport } from "./client.js";

/** Its requests go to one scope of one project. It hears of changes in all. */
export interface Connection {
  client: Client;
  /** Each is called when what the page shows may be out of date. `isElsewhere` means only for another project. */
  watchers: Set<(isElsewhere: boolean) => void>;
  refresh(isElsewhere?: boolean): void;
}

export const ConnectionContext = createContext<Connection | undefined>(undefined);

export function useConnection(): Connection {
  const connection = useContext(ConnectionContext);
  if (!connection) throw new Error("useConnection needs a ConnectionContext");
  return connection;
}

/** Holds a stream open. `connected` is `undefined` until the first attempt has ended. */
export function useStream(transport: Transport, params: Params) {
  const [connected, setConnected] = useState<boolean>();
  const connection = useMemo((): Connection => {
    const watchers = new Set<(isElsewhere: boolean) => void>();
    const refresh = (isElsewhere = false) => {
      for (const watcher of watchers) watcher(isElsewhere);
    };
    return { client: clientOver(transport, params), watchers, refresh };
  }, [transport, queryOf(params)]);

  useLayoutEffect(() => {
    const stop = connection.client.subscribe({ onChange: connection.refresh, onConnection: setConnected });
    // The server cannot announce what an editor does to the code.
    const refresh = () => connection.refresh();
    addEventListener("focus", refresh);
    return () => {
      stop();
      removeEventListener("focus", refresh);
    };
  }, [connection]);
  return { connection, connected };
}
