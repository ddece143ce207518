import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Theme } from "./route.js";

/** Applies the chosen theme, or else follows the system's. Returns the one in force. */
export function useTheme(chosen: Theme | undefined): Theme {
  const system = useMemo(() => matchMedia("(prefers-color-scheme: dark)"), []);
  const [prefersDark, setPrefersDark] = useState(system.matches);
  useLayoutEffect(() => {
    const follow = () => setPrefersDark(system.matches);
    system.addEventListener("change", follow);
    return () => system.removeEventListener("change", follow);
  }, [system]);

  const theme = chosen ?? (prefersDark ? "dark" : "light");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return theme;
}
