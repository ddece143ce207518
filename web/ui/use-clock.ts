import { useEffect, useState } from "preact/hooks";

/** What `read` makes of the present time. It is tried every second, and the component renders again when that differs. */
export function useClock<Value>(read: (now: number) => Value): Value {
  const value = read(Date.now());
  const [, setChangedAt] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => read(Date.now()) === value || setChangedAt(Date.now()), 1000);
    return () => clearInterval(timer);
  });
  return value;
}
