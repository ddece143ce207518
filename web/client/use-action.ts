import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Client, RequestError } from "./client.js";
import { useConnection } from "./connection.js";

export type Action = (client: Client) => Promise<unknown>;

/** Changes something on the server, and then refreshes the page. */
export function useAction() {
  const { client, watchers, refresh } = useConnection();
  const [error, setError] = useState<RequestError>();
  const running = useRef(false);

  // Any word from the server shows that it answers again.
  useLayoutEffect(() => {
    if (error?.code !== "offline") return;
    const forget = () => setError(undefined);
    watchers.add(forget);
    return () => void watchers.delete(forget);
  }, [error, watchers]);

  /** Resolves to whether `action` succeeded. While one runs, another is dropped, as a double click should be. */
  async function run(action: Action): Promise<boolean> {
    if (running.current) return false;
    running.current = true;
    const failure = await action(client).then(() => undefined, RequestError.from);
    running.current = false;
    setError(failure);
    if (failure?.code !== "offline") refresh();
    return !failure;
  }

  return { run, error };
}
