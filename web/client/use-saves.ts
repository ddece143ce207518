import { useRef, useState } from "preact/hooks";

/** The page's changes go to the server one after another, so none of several quick ones is lost, and the last one holds. */
export function useSaves() {
  const [count, setCount] = useState(0);
  const last = useRef<Promise<unknown>>(Promise.resolve());
  function add(save: () => Promise<unknown>): Promise<unknown> {
    setCount((others) => others + 1);
    last.current = last.current.then(save, save).finally(() => setCount((all) => all - 1));
    return last.current;
  }
  return { isSaving: count > 0, add };
}
