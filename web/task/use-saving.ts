import { useState } from "preact/hooks";

/** Says whether any of the requests that were given to `track` is still unanswered. */
export function useSaving() {
  const [count, setCount] = useState(0);
  function track<Result>(request: Promise<Result>): Promise<Result> {
    setCount((others) => others + 1);
    return request.finally(() => setCount((all) => all - 1));
  }
  return { isSaving: count > 0, track };
}
