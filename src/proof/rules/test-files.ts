// Which part of a project is its tests. Only the names and the text say so here. `judgeWork` asks the runner.

const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|e2e|testdata|__(?:tests|snapshots|mocks)__|[\w.]+Tests)\//;
const TEST_NAME = /(?:^|\/)(?:test[_-][^/]*|[^/]*[._-](?:test|spec)|tests?|[^/]*[a-z]Tests?)\.\w+$/;
const PROSE = /\.(?:md|rst)$/;
const SETTINGS = new RegExp(
  String.raw`(?:^|/)(?:package\.json|deno\.jsonc?|bunfig\.toml|(?:jest|vitest|vite|playwright|ava)\.config\.\w+|\.mocharc\.\w+|` +
    String.raw`conftest\.py|\.?pytest\.(?:ini|toml)|pyproject\.toml|setup\.cfg|tox\.ini|Cargo\.toml|nextest\.toml|\.rspec|` +
    String.raw`phpunit\.xml(?:\.dist)?|pom\.xml|build\.gradle(?:\.kts)?|Makefile|[jJ]ustfile)$`,
);

/** A `mixed` file is code that may end in a module of tests. */
export function roleOf(path: string): "test" | "settings" | "mixed" | "code" {
  if (SETTINGS.test(path)) return "settings";
  if (!PROSE.test(path) && (TEST_FOLDER.test(path) || TEST_NAME.test(path))) return "test";
  return path.endsWith(".rs") ? "mixed" : "code";
}

export function splitMixed(text: string): { code: string; tests: string } {
  const start = /^#\[cfg\(test\)\]\s*(?:pub )?mod \w+ \{/m.exec(text)?.index ?? text.length;
  return { code: text.slice(0, start), tests: text.slice(start) };
}

const DECLARES =
  /(?<![\w.])(?:it|test|Deno\.test)(?:\.(?:each|concurrent|only))?[(`]|^\s*(?:it|test) ["']|\b(?:def|func|function) [tT]est|#\[(?:\w+::)?test\b|@Test\b|\[(?:Fact|Theory|Test)\]/g;
const SWITCHES_OFF =
  /\b(?:describe|suite)\.skip\(|\b(?:it|test|describe)\.only\(|\b(?:skip|todo): *(?:true|["'`])|\bt\.[sS]kip\w*\(|\b(?:mark|pytest|unittest)\.(?:skip|xfail)\b|#\[ignore|@Disabled|@Ignore|--(?:ignore|deselect|test-skip-pattern)[= ]|collect_ignore|testPathIgnorePatterns|"test":.*(?:\|\| *true|exit 0)/g;
const COMMENT = /^\s*(?:\/\/|#(?!\[))/;

/** Whether a patch takes away more tests than it adds. One that is only moved or renamed comes back on another line. */
export function losesTests(patch: string): boolean {
  let gained = 0;
  for (const [, sign, line = ""] of patch.matchAll(/^([+-])(.*)$/gm)) {
    if (COMMENT.test(line)) continue;
    const tests = (line.match(DECLARES)?.length ?? 0) - (line.match(SWITCHES_OFF)?.length ?? 0);
    gained += sign === "+" ? tests : -tests;
  }
  // A file of tests in a form that is not known counts as one.
  for (const file of patch.split(/^(?=diff --git )/m)) {
    const [, path = "", how] = /^diff --git .* b\/(.*)\n(new|deleted) file/.exec(file) ?? [];
    if (TEST_NAME.test(path) && !file.replace(/^[+-]/gm, "").match(DECLARES)) gained += how === "new" ? 1 : -1;
  }
  return gained < 0;
}

const REMOVAL = /\b(?:remov|delet|drop|retir|get rid|rip out)|删除|删掉|移除|去掉|下线/i;

const wordsIn = (text: string): string[] =>
  text
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? [];

/** Whether a step's text speaks of taking something away, and names what each of these files tests, as "legacy" does `test_legacy.py`. */
export function asksToRemove(text: string, testFiles: readonly string[] = []): boolean {
  const said = new Set(["test", "tests", "spec", ...wordsIn(text)]);
  const subjectOf = (path: string): string => /([^/]+?)(?:\/(?:index|mod|tests?))?(?:\.\w+)*$/.exec(path)?.[1] ?? path;
  return REMOVAL.test(text) && testFiles.every((path) => wordsIn(subjectOf(path)).every((word) => said.has(word)));
}
