import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { usePage } from "../shell/page.js";
import { type Client, RequestError } from "./client.js";
import { useConnection } from "./connection.js";

export type Action = (client: Client) => Promise<unknown>;

/** Changes something on the server, and then refreshes the page. */
export function useAction() {
  const { client, watchers, refresh } = useConnection();
  const { saves } = usePage();
  const [error, setError] = useState<RequestError>();
  const running = useRef(false);

  // Any word from the server shows that it answers again.
  useLayoutEffect(() => {
    if (error?.code !== "offline") return;
    const forget = () => setError(undefined);
    watchers.add(forget);
    return () => void watchers.delete(forget);
  }, [error, watchers]);

  /** Resolves to whether `action` succeeded. */
  async function run(action: Action): Promise<boolean> {
    running.current = true;
    const failure = await saves.add(() => action(client)).then(() => undefined, RequestError.from);
    running.current = false;
    setError(failure);
    if (failure?.code !== "offline") refresh();
    return !failure;
  }

  /** It drops an action that comes while the last is under way, as the second of a double click does. */
  const runOnce = async (action: Action) => !running.current && run(action);

  return { run, runOnce, error };
}
