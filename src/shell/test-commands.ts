import { RUNNER } from "./editors.js";

// Which programs test or build a project. The patterns are matched against a command's words, joined by spaces.

const words = (list: string): string => `(?:${list.trim().split(/\s+/).join("|")})`;

/** These run a project's own scripts, whatever those are called. */
const TASK_RUNNER = new RegExp(
  `^(?:${words("make gmake just task rake ninja gradlew? mvnw? sbt lein nx turbo tox nox")}|` +
    `${words("npm pnpm yarn bun mise composer hatch pdm")}(?: \\S+){0,3} run(?:-script)?|deno task)(?= |$)`,
);
const SERVES =
  / (?:dev|start|serve|watch|preview|clean|install|deploy|help|dependency|--help|--version|--list)(?=[: ]|$)|^\S+ run$/;

const TESTS = new RegExp(
  `^${words(`jest vitest mocha ava tap karma pytest py\\.test unittest nose2 tox nox rspec phpunit pest ctest bats
    gotestsum ginkgo`)}(?= |$)|^(?:node|tsx)(?: \\S+)* --test\\b|^cypress run`,
);
const BUILDS = new RegExp(
  `^${words(`tsc vue-tsc eslint biome oxlint ruff mypy pyright flake8 pylint golangci-lint staticcheck rubocop phpstan
    shellcheck pre-commit webpack rollup esbuild tsup xcodebuild msbuild cmake gcc g\\+\\+ clang clang\\+\\+ javac rustc`)}(?= |$)`,
);
/** Programs that test or build only with the right subcommand. */
const TOOLCHAIN = new RegExp(
  `^${words(`npm pnpm yarn bun deno go cargo dotnet swift zig mix dart flutter stack cabal bazel(?:isk)? meson mise hatch
    playwright ng next vite astro rails docker manage\\.py artisan`)}(?: workspace \\S+)?(?: [-+]\\S+(?: [^-\\s]\\S*)??){0,3} ` +
    `${words("t (?:nex)?test build vet check clippy compile lint typecheck analyze")}(?=[: ]|$)`,
);

/** These run a command in an environment of their own, after arguments that differ for each. */
const WRAPPER = new RegExp(
  `^(?:${words("uv poetry pipenv pdm hatch conda mamba micromamba coverage")} run|xvfb-run|` +
    `${words("docker podman docker-compose")}(?: compose)? (?:exec|run)) `,
);
const MAX_WRAPPER_ARGUMENTS = 12;
const NO_RUN = / --(?:help|version|init|collect-only|listTests)\b|^\S+ (?:help|version)\b|^ruff format/;

const INTERPRETER = /^(?:(?:ba|z)?sh|node|tsx|python[\d.]*|ruby|php) (?=[^-\s])/;
const SCRIPT_NAME = /(?:^|[\W_])(?:tests?|spec|check|verify|build|lint|ci)(?:[\W_]|$)/;
const TEST_WORD = /(?:^|[\W_])(?:t$|(?:nex)?tests?|spec|e2e)(?:[\W_]|$)/;

/** `build` also stands for linters, type checkers and a project's other scripts. */
export function runKind(command: readonly string[]): "test" | "build" | undefined {
  const line = command.join(" ").slice(0, 500);
  const script = line.replace(INTERPRETER, "");
  const bare = script.replace(/^\S*\//, "");
  if (NO_RUN.test(line)) return undefined;
  const wrapped = WRAPPER.test(line) ? wrappedKind(line) : undefined;
  if (wrapped) return wrapped;
  if (TESTS.test(bare) || TESTS.test(line)) return "test";
  if (BUILDS.test(bare)) return "build";

  const kindOf = (name: string): "test" | "build" => (TEST_WORD.test(name) ? "test" : "build");
  const subcommand = TOOLCHAIN.exec(bare)?.[0];
  if (subcommand) return kindOf(subcommand);
  if (TASK_RUNNER.test(bare)) return SERVES.test(bare) && !SCRIPT_NAME.test(bare) ? undefined : kindOf(bare);

  const [path = ""] = script.split(" ");
  if ((script !== line || /^[^/]+\//.test(path)) && SCRIPT_NAME.test(path.split("/").slice(-2).join("/")))
    return kindOf(path);
  const launched = line.replace(/^\S*\//, "");
  const runner = RUNNER.exec(launched)?.[0];
  return runner ? runKind([launched.slice(runner.length)]) : undefined;
}

function wrappedKind(line: string): "test" | "build" | undefined {
  const inner = line.replace(WRAPPER, "").split(" ");
  for (let start = 0; start < Math.min(inner.length, MAX_WRAPPER_ARGUMENTS); start++) {
    const kind = WRAPPER.test(inner.slice(start).join(" ")) ? undefined : runKind(inner.slice(start));
    if (kind) return kind;
  }
  return undefined;
}
