import { listed } from "./flags.js";

// Which commands test or build a project.

/** `build` also stands for linters, type checkers and a project's other scripts. */
export type Kind = "test" | "build";

/** A command that tests or builds, with its launchers taken off. */
export interface Invocation {
  kind: Kind;
  program: string;
  /** The subcommand, script or targets that it was asked to run. */
  tasks: string[];
  /** Its other arguments. */
  args: string[];
  /** What its launchers were given, such as a container or a workspace. */
  launch: string[];
}

const TESTERS = `jest vitest mocha ava tap karma pytest py.test unittest nose2 tox nox rspec phpunit pest ctest bats
  gotestsum ginkgo`;
const BUILDERS = `tsc vue-tsc eslint biome oxlint ruff mypy pyright flake8 pylint golangci-lint staticcheck rubocop
  phpstan shellcheck pre-commit webpack rollup esbuild tsup msbuild cmake gcc g++ clang clang++ javac rustc`;
/** Each operand of these is a target, whatever it is called. */
const TASK_RUNNERS = "make gmake just task rake ninja gradle mvn sbt lein nx turbo xcodebuild";
/** These run any script after `run`. */
const SCRIPT_RUNNERS = "npm pnpm yarn bun deno mise composer hatch pdm";
/** These, and the script runners, test or build with a subcommand that says so. */
const TOOLCHAINS = `go cargo dotnet swift zig mix dart flutter stack cabal bazel bazelisk meson playwright ng next vite
  astro rails docker manage.py artisan`;
const SUBCOMMAND = /^(?:t|(?:nex)?test|build|vet|check|clippy|compile|lint|typecheck|analyze)(?::|$)/;

/** These run another command, which follows their own arguments. */
export const LAUNCHER =
  /^(?:sudo|nohup|exec|npx|bunx|uvx|xvfb-run|(?:python[\d.]*|py) -m|(?:npm|pnpm|yarn|bundle|bun|mise|asdf|composer|pyenv|rbenv) (?:exec|dlx|x)|(?:uv|poetry|pipenv|pipx|pdm|hatch|pixi|conda|(?:micro)?mamba|coverage) run|pnpm|yarn|bun)(?= )/;
const CONTAINER = /^(?:docker|podman)(?:-compose)?(?: \S+){0,10}? (?:exec|run)(?= )/;
const INTERPRETER = /^(?:(?:ba|z)?sh|node|tsx|python[\d.]*|ruby|php)$/;
/** The value of these flags can look like a program or a target, and is neither. */
const VALUED = `--with --from --package --filter -F --workspace --prefix --cwd --dir --directory -C -f -pl -x --tests
  -scheme -project -workspace -destination -configuration -sdk workspace`;
const MAX_WORDS = 60;

const NO_RUN = / --(?:help|version|init|collect-only|list|listTests)\b|^\S+ -?(?:help|version|list)\b|^ruff format/;
const SERVES = /^(?:dev|start|serve|watch|preview|deploy|help|dependency|run|bootRun)(?::|$)|:run$/;
const CHORE = /^(?:clean|install)(?::|$)/;
const SCRIPT_NAME = /(?:^|[\W_])(?:tests?|spec|check|verify|build|lint|ci)(?:[\W_]|$)/;
const TEST_NAME = /^t$|(?:^|[\W_])(?:(?:nex)?tests?|spec|e2e)(?:[\W_A-Z]|$)|[a-z]Tests?$/;
/** The targets that run the tests on their way. */
const TESTING_TARGETS: Readonly<Record<string, string>> = { mvn: "package verify install", gradle: "build check" };
const SKIPS_TESTS = /-DskipTests(?!=false)|-Dmaven\.test\.skip(?!=false)|-x test\b/;

export function invocationOf(command: readonly string[]): Invocation | undefined {
  const [path = "", ...args] = command;
  const program = path.replace(/^.*\//, "").replace(/^(gradle|mvn)w$/, "$1");
  const line = [program, ...args.slice(0, MAX_WORDS)].join(" ");
  if (NO_RUN.test(line)) return undefined;
  const own = ownInvocation(program, args);
  const container = CONTAINER.exec(line)?.[0];
  const launcher = container ?? LAUNCHER.exec(line)?.[0];
  if (launcher) {
    const rest = command.slice(launcher.split(" ").length);
    return (!listed("hatch pdm", program) && own) || launched(rest, container ? 1 : 0) || own;
  }
  if (own) return own;
  if (!INTERPRETER.test(program)) return /^[^/]+\//.test(path) ? scriptAt(path, args) : undefined;
  const [script = "-", ...rest] = args;
  return script.startsWith("-") ? undefined : (invocationOf(args) ?? scriptAt(script, rest));
}

function ownInvocation(program: string, args: string[]): Invocation | undefined {
  const running = (kind: Kind, places: number[] = []): Invocation => ({
    kind,
    program,
    tasks: args.filter((_, at) => places.includes(at)),
    args: args.filter((_, at) => !places.includes(at)),
    launch: [],
  });
  if (listed(TESTERS, program) || (program === "cypress" && args[0] === "run")) return running("test");
  if (listed("node tsx", program) && args.includes("--test")) return running("test");
  if (listed(BUILDERS, program)) return running("build");

  const word = (at = -1): string => args[at] ?? "";
  const kindOf = (places: number[]): Kind => (places.some((at) => TEST_NAME.test(word(at))) ? "test" : "build");
  const targets = (places: number[]): Invocation | undefined => {
    const names = places.map(word);
    const testsToo = names.some((name) => listed(TESTING_TARGETS[program], name));
    if (testsToo) return running(SKIPS_TESTS.test(args.join(" ")) ? "build" : "test", places);
    const isIdle = names.some((name) => SERVES.test(name)) || (names.length > 0 && names.every((n) => CHORE.test(n)));
    return isIdle && !names.some((name) => SCRIPT_NAME.test(name)) ? undefined : running(kindOf(places), places);
  };
  const operands = args.flatMap((_, at) => (isOwnArgument(args, at) || /^\d+$|=/.test(word(at)) ? [] : at));
  if (listed(TASK_RUNNERS, program)) return targets(operands);
  if (!listed(`${SCRIPT_RUNNERS} ${TOOLCHAINS}`, program)) return undefined;
  for (const [index, at] of operands.entries()) {
    const script = operands[index + 1];
    if (listed(SCRIPT_RUNNERS, program) && listed(program === "deno" ? "task" : "run run-script", word(at)))
      return script === undefined ? undefined : targets([script]);
    if (SUBCOMMAND.test(word(at))) return running(kindOf([at]), [at]);
    if (!mayBeValue(args, at)) break;
  }
  return undefined;
}

const isOwnArgument = (args: readonly string[], at: number): boolean =>
  /^[-+]|^workspace$/.test(args[at] ?? "") || listed(VALUED, args[at - 1] ?? "");
const mayBeValue = (args: readonly string[], at: number): boolean => /^--?\w[^=]*$/.test(args[at - 1] ?? "");

/** The command among a launcher's arguments, which comes after flags, `tool@version` and `operands` other words. */
function launched(words: readonly string[], operands: number): Invocation | undefined {
  let spare = operands;
  for (const [at, word] of words.slice(0, MAX_WORDS).entries()) {
    if (isOwnArgument(words, at)) continue;
    const rest = [word.replace(/(?<=\w)@.*/, ""), ...words.slice(at + 1)];
    const inner = invocationOf(rest);
    if (inner) return { ...inner, launch: [...words.slice(0, at), ...inner.launch] };
    // The words after a second launcher have been searched already.
    if (LAUNCHER.test(rest.join(" ")) || CONTAINER.test(rest.join(" "))) break;
    if (!mayBeValue(words, at) && !word.includes("@") && spare-- === 0) break;
  }
  return undefined;
}

function scriptAt(path: string, args: string[]): Invocation | undefined {
  if (!SCRIPT_NAME.test(path.split("/").slice(-2).join("/"))) return undefined;
  const kind = TEST_NAME.test(path) ? "test" : "build";
  return { kind, program: path.replace(/^.*\//, ""), tasks: [path.replace(/^\.\//, "")], args, launch: [] };
}
