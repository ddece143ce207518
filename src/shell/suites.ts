import { isHarmlessExport } from "./environment.js";
import { listed } from "./flags.js";
import { shellScript, unwrapAll } from "./launchers.js";
import { invocationOf } from "./test-commands.js";

// Which tests a command runs, so that two runs can be compared. The brief uses this, so it loads no shell parser.

export interface Suite {
  /** The folder, the program and each setting that is not known to be harmless. Only like suites are compared. */
  setup: string;
  tasks: string[];
  /** Files, packages and names. None means all. */
  targets: string[];
  filters: string[];
  /** Flags that only add to what is checked. */
  extras: string[];
}

/** These change what is printed or how fast it runs, and not what runs. */
const NEUTRAL =
  /^(?:--?|run|run-script|-[qvxsB]+|-r[aAfE]|-j\d*|--(?:quiet|silent|verbose|yes|run|(?:no-)?colou?r|no-?capture|no-header|no-fail-fast|runInBand|no-daemon|offline))$/;
const NEUTRAL_VALUED =
  "-count -timeout --timeout --tb --reporter --test-reporter --maxWorkers --maxfail --color --console";
const FILTERS = "-k -run -t -g --grep --testNamePattern --test-name-pattern -Dtest --tests";
const EXTRAS = "-race -cover --coverage --cov --all-targets --all-features";
const SAME_PROGRAM: Record<string, string> = { pnpm: "npm", yarn: "npm", "py.test": "pytest" };
const TOKEN = /\d?>&\d|[\d&]?>>? *[^\s;&|()]+|[;&|()]+|(?:'[^']*'|"[^"]*"|[^\s;&|()>])+/g;

/** A line with no known runner, such as a todo's own check, is one suite that only the same line covers. */
export function suitesIn(line: string): Suite[] {
  const suites = suitesFrom(line, []);
  return suites.length > 0 ? suites : [{ setup: line, tasks: [], targets: [], filters: [], extras: [] }];
}

function suitesFrom(line: string, outer: readonly string[]): Suite[] {
  const folders = [...outer];
  return commandsIn(line).flatMap((command) => {
    const start = command.findIndex((word) => !/^\w+=/.test(word));
    const { words, assignments } = unwrapAll(command.slice(start));
    const variables = [...command.slice(0, start), ...assignments];
    if (words[0] === "cd") folders.push(`cd ${plainPath(words[1] ?? "~")}`);
    const place = [...folders, ...variables.filter((each) => !isHarmlessExport(each))];
    const script = shellScript(words);
    return script ? suitesFrom(script.text, place) : (suiteOf(words, place) ?? []);
  });
}

function commandsIn(line: string): string[][] {
  const commands: string[][] = [[]];
  for (const [token] of line.matchAll(TOKEN)) {
    if (/^[\d&]?>/.test(token)) continue;
    if (/^[;&|()]/.test(token)) commands.push([]);
    else commands.at(-1)?.push(token.replace(/'([^']*)'|"([^"]*)"/g, "$1$2"));
  }
  return commands;
}

const plainPath = (path: string): string => path.replace(/^\.\/(?=.)|(?<=.)\/$/g, "");

function suiteOf(words: readonly string[], place: readonly string[]): Suite | undefined {
  const invocation = invocationOf(words);
  if (!invocation) return undefined;
  const { program, tasks, args, launch } = invocation;
  const settings = launch.filter((word) => !NEUTRAL.test(word) && !listed("-y -m -T -it --rm", word));
  const [targets, filters]: [string[], string[]] = [[], []];
  const rest = args.filter((word) => !listed(EXTRAS, word));
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [name = word, attached] = word.split(/=(.*)/s);
    if (listed(`${FILTERS} ${NEUTRAL_VALUED}`, name)) {
      const value = attached ?? rest.shift();
      if (listed(FILTERS, name)) filters.push(`${name}=${value}`);
    } else if (word === "-x" && program === "gradle") settings.push(`-x=${rest.shift()}`);
    else if (NEUTRAL.test(word)) continue;
    // A word after an unknown flag may be its value, as in `--ignore slow`, so it has to stay the same.
    else if (/^-[^=]*$/.test(word) && /^[^-.]/.test(rest[0] ?? "-")) settings.push(`${word}=${rest.shift()}`);
    else if (/^-|=/.test(word)) settings.push(word);
    else targets.push(plainPath(word));
  }
  return {
    setup: JSON.stringify([place, SAME_PROGRAM[program] ?? program, settings.sort()]),
    tasks: tasks.flatMap((task) => (task === "clean" ? [] : task === "t" ? "test" : task)),
    // Go alone takes a folder, and no target, for one package and not for all that is below it.
    targets: program === "go" ? (targets.length > 0 ? targets : ["."]).map(goPackages) : targets,
    filters,
    extras: args.filter((word) => listed(EXTRAS, word)),
  };
}

const goPackages = (target: string): string => (target === "..." ? "." : `${target}/*`.replace("/.../*", ""));

/** Whether `wide` is sure to run all that `narrow` does. */
export function covers(wide: Suite, narrow: Suite): boolean {
  const isWithin = (inner: string): boolean =>
    wide.targets.some((outer) => [`${outer}/`, `${outer}::`].some((start) => `${inner}/`.startsWith(start)));
  const hasAllTargets = wide.targets.length === 0 || wide.targets.includes(".");
  return (
    wide.setup === narrow.setup &&
    narrow.extras.every((flag) => wide.extras.includes(flag)) &&
    (narrow.tasks.length > 0 ? narrow.tasks.every((task) => wide.tasks.includes(task)) : wide.tasks.length === 0) &&
    (wide.filters.length === 0 || wide.filters.join() === narrow.filters.join()) &&
    (hasAllTargets || (narrow.targets.length > 0 && narrow.targets.every(isWithin)))
  );
}
