import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { LANGUAGES, type Language } from "../../src/messages/language.js";
import { isRunner } from "../../src/run/rules/runner-name.js";
import { queryOf } from "../client/client.js";

export const VIEWS = ["overview", "task", "archive"] as const;
const THEMES = ["light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

/** All that the page remembers. It lives in the hash, since a sandboxed frame has no storage. */
export interface Route {
  view: (typeof VIEWS)[number] | "session";
  /** With none, the page fills in the project that the server was started in. */
  project?: string;
  scope?: string;
  /** The open task that was picked. */
  task?: string;
  session?: string;
  /** The time of the session's entry that a search has found. */
  at?: string;
  /** The archived task that is shown. */
  slug?: string;
  /** The file of that task that is shown. */
  file?: string;
  q?: string;
  tag?: string;
  /** The last day that the archive lists, with the time zone that it was picked in, as in `2026-05-01+08:00`. */
  until?: string;
  lang?: Language;
  theme?: Theme;
}

export type Routing = ReturnType<typeof useRoute>;
export type Look = Pick<Route, "lang" | "theme">;

/** The state of an entry in the history that the page has shown. */
const VISITED = "visited";

const NO_SEARCH = { at: undefined, slug: undefined, q: undefined, tag: undefined, until: undefined };

/** The top of a project's page, whatever was shown before. */
export function projectRoute(project: string, task?: string): Partial<Route> {
  return { ...NO_SEARCH, view: "task", project, task, scope: undefined };
}

/** A session's page. A run has none, since it is watched on its task's. */
export function sessionRoute(session: string, task?: string): Partial<Route> {
  return {
    ...NO_SEARCH,
    ...(isRunner(session) ? { view: "task", task } : { view: "session", session, task: undefined }),
  };
}

function hashOf({ view, file, session, at, ...params }: Route): string {
  return `#/${view}${queryOf({ ...params, file: params.slug && file, ...(view === "session" && { session, at }) })}`;
}

/** A day that names no time zone is given this browser's. */
function zonedDay(given = ""): string | undefined {
  const [, day, zone] = /^(\d{4}-\d\d-\d\d)([ +-]\d\d:\d\d)?$/.exec(given) ?? [];
  const ahead = -new Date(`${day}T23:59`).getTimezoneOffset();
  if (Number.isNaN(ahead)) return undefined;
  const local = (ahead < 0 ? "-" : "+") + new Date(Math.abs(ahead) * 60_000).toISOString().slice(11, 16);
  // A plus sign that is typed into an address is read as a space.
  const zoned = day + (zone?.replace(" ", "+") ?? local);
  return endOfDay(zoned) ? zoned : undefined;
}

/** The moment at which a `Route`'s `until` is over. */
export function endOfDay(until: string): string | undefined {
  return new Date(`${until.slice(0, 10)}T24:00${until.slice(10)}`).toJSON() ?? undefined;
}

function routeOf(hash: string): Route {
  const [path, query] = hash.split("?");
  const { project, scope, task, session, at, slug, file, q, tag, until, lang, theme } = Object.fromEntries(
    new URLSearchParams(query),
  );
  return {
    view: path === "#/session" && session ? "session" : (VIEWS.find((each) => path === `#/${each}`) ?? "task"),
    project,
    scope,
    task,
    session,
    at: Date.parse(at ?? "") ? at : undefined,
    slug,
    file,
    q,
    tag,
    until: zonedDay(until),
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
    const differs = route.until || route.lang !== look.current.lang || route.theme !== look.current.theme;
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
