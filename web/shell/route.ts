import { useLayoutEffect, useState } from "preact/hooks";
import { LANGUAGES, type Language } from "../../src/core/language.js";
import { queryOf } from "../client/client.js";

const THEMES = ["light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

/** All that the page remembers. It lives in the hash, since a sandboxed frame has no storage. */
export interface Route {
  view: "task" | "archive";
  scope?: string;
  /** The open task that was picked. */
  task?: string;
  /** The archived task that is shown. */
  slug?: string;
  q?: string;
  tag?: string;
  lang?: Language;
  theme?: Theme;
}

export function hashOf({ view, ...params }: Route): string {
  return `#/${view}${queryOf(params)}`;
}

function routeOf(hash: string): Route {
  const [path, query] = hash.split("?");
  const { scope, task, slug, q, tag, lang, theme } = Object.fromEntries(new URLSearchParams(query));
  return {
    view: path === "#/archive" ? "archive" : "task",
    scope,
    task,
    slug,
    q,
    tag,
    lang: LANGUAGES.find((each) => each === lang),
    theme: THEMES.find((each) => each === theme),
  };
}

export function useRoute() {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  /** With `replace`, the Back button skips the route that is left. */
  function go(change: Partial<Route>, { replace = false } = {}) {
    const next = hashOf({ ...routeOf(location.hash), ...change });
    if (replace) location.replace(next);
    else location.hash = next;
    setHash(location.hash);
  }

  const route = routeOf(hash);
  return { route, go, linkTo: (change: Partial<Route>) => hashOf({ ...route, ...change }) };
}
