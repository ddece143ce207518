import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { LANGUAGES, type Language } from "../../src/messages/language.js";
import { queryOf } from "../client/client.js";

export const VIEWS = ["overview", "task", "archive"] as const;
const THEMES = ["light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

/** All that the page remembers. It lives in the hash, since a sandboxed frame has no storage. */
export interface Route {
  view: (typeof VIEWS)[number];
  /** With none, it is the project that the server was started in. */
  project?: string;
  scope?: string;
  /** The open task that was picked. */
  task?: string;
  /** The archived task that is shown. */
  slug?: string;
  /** The file of that task that is shown. */
  file?: string;
  q?: string;
  tag?: string;
  /** The last day that the archive lists, as YYYY-MM-DD. */
  until?: string;
  lang?: Language;
  theme?: Theme;
}

export type Look = Pick<Route, "lang" | "theme">;

/** The state of an entry in the history that the page has shown. */
const VISITED = "visited";

/** The top of a project's page, whatever was shown before. */
export function projectRoute(project: string | undefined, task?: string): Partial<Route> {
  return {
    view: "task",
    project,
    task,
    scope: undefined,
    slug: undefined,
    q: undefined,
    tag: undefined,
    until: undefined,
  };
}

function hashOf({ view, file, ...params }: Route): string {
  return `#/${view}${queryOf({ ...params, file: params.slug && file })}`;
}

function routeOf(hash: string): Route {
  const [path, query] = hash.split("?");
  const { project, scope, task, slug, file, q, tag, until, lang, theme } = Object.fromEntries(
    new URLSearchParams(query),
  );
  return {
    view: VIEWS.find((each) => path === `#/${each}`) ?? "task",
    project,
    scope,
    task,
    slug,
    file,
    q,
    tag,
    until: until && /^\d{4}-\d\d-\d\d$/.test(until) && Date.parse(`${until}T00:00`) ? until : undefined,
    lang: LANGUAGES.find((each) => each === lang),
    theme: THEMES.find((each) => each === theme),
  };
}

export function useRoute() {
  const [hash, setHash] = useState(location.hash);
  const look = useRef<Look>({});

  /** The language and theme belong to the tab. So an entry of its history that it returns to is given the present ones. */
  function follow() {
    const route = routeOf(location.hash);
    const [first, second] = history.state === VISITED ? [look.current, route] : [route, look.current];
    look.current = { lang: first.lang ?? second.lang, theme: first.theme ?? second.theme };
    const differs = route.lang !== look.current.lang || route.theme !== look.current.theme;
    history.replaceState(VISITED, "", differs ? hashOf({ ...route, ...look.current }) : undefined);
    setHash(location.hash);
  }
  useLayoutEffect(() => {
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  /** With `replace`, the Back button skips the route that is left. */
  function go(change: Partial<Route>, { replace = false } = {}) {
    const next = { ...routeOf(location.hash), ...change };
    look.current = { lang: next.lang, theme: next.theme };
    if (replace) location.replace(hashOf(next));
    else location.hash = hashOf(next);
    follow();
  }

  const route = routeOf(hash);
  return { route, go, linkTo: (change: Partial<Route>) => hashOf({ ...route, ...change }) };
}
