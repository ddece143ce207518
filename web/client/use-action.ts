import { useRef, useState } from "preact/hooks";
import { type Client, RequestError } from "./client.js";
import { useConnection } from "./connection.js";

export type Action = (client: Client) => Promise<unknown>;

/** Changes something on the server, and then refreshes the page. */
export function useAction() {
  const { client, refresh } = useConnection();
  const [error, setError] = useState<RequestError>();
  const running = useRef(false);

  /** Resolves to whether `action` succeeded. While one runs, another is dropped, as a double click should be. */
  async function run(action: Action): Promise<boolean> {
    if (running.current) return false;
    running.current = true;
    try {
      await action(client);
      setError(undefined);
      return true;
    } catch (thrown) {
      setError(RequestError.from(thrown));
      return false;
    } finally {
      running.current = false;
      refresh();
    }
  }

  return { run, error };
}
