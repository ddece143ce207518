import { expect, it } from "vitest";
import type { Outcome } from "../events/agent-event.js";
import { workDone } from "./work-done.js";

const done = (line: string, outcome: Outcome = "success", output = "", checks: string[] = []) =>
  workDone(line, { outcome, output }, checks);
const kindOf = (line: string) => {
  const { run } = done(line);
  return run && (run.test ? "test" : "build");
};

it.each([
  ...[
    "npm test",
    "npm t",
    "pnpm --filter web test",
    "yarn test:unit",
    "npm run test:e2e",
    "bun test",
    "npx vitest run",
  ],
  ...[
    "pytest -q",
    "python3 -m pytest",
    "uv run pytest",
    ".venv/bin/pytest",
    "python -m unittest",
    "python manage.py test",
  ],
  ...["go test ./...", "cargo +nightly test", "cargo nextest run", "./gradlew test", "mvn -q test", "dotnet test"],
  ...[
    "cd api && CI=1 timeout 60 make test",
    "bundle exec rspec",
    "node --test",
    "sh scripts/test.sh",
    "./run_tests.sh",
  ],
  ...["bash -c 'mix test'", "mise run test:integration", "node test/a.js", "npx playwright test"],
  ...[".venv/bin/python -m pytest", "uv run --with x pytest", "coverage run -m pytest", "hatch test", "pdm run test"],
  ...["conda run -n x pytest", "yarn workspace web test", "docker compose run --rm api npm test", "xvfb-run npm test"],
  ...["mvn clean install", "docker compose -f x.yml exec web pytest", "pnpm vitest run", "xcodebuild -scheme A test"],
  ...["./gradlew :app:testDebugUnitTest", "composer test", "mise exec -- pytest", "mise x node@22 -- npx jest@29"],
])("takes %j for a test run", (line) => expect(kindOf(line)).toBe("test"));

it.each([
  "make",
  "npm run build",
  "npx tsc --noEmit",
  "cargo clippy",
  "go vet ./...",
  "ruff check .",
  "sh check.sh",
  "just fmt",
  "make clean all",
  "mvn install -DskipTests",
  "xcodebuild -scheme AppTests build",
  "pre-commit run --all-files",
])("takes %j for a build", (line) => expect(kindOf(line)).toBe("build"));

it.each([
  ...[
    "ls test",
    "test -f a",
    "/usr/bin/test -f a",
    "cat build.log",
    "grep -r 'npm test' .",
    "echo go test",
    "git commit -m 'make test'",
  ],
  ...[
    "npm install",
    "npm install test",
    "npm run dev",
    "go mod tidy",
    "tsc --version",
    "node app.js",
    "if",
    "docker ps",
  ],
  ...[
    "make run",
    "make clean",
    "mise task ls",
    "pnpm add vitest",
    "uv run --with pytest python app.py",
    "docker exec web which pytest",
    "npx tsc --init",
    "mvn dependency:tree",
    "ruff format .",
    "pytest --collect-only",
    "docker run -d redis",
  ],
])("takes %j for neither", (line) => expect(kindOf(line)).toBeUndefined());

it("takes a todo's check for a test, whatever it runs", () => {
  expect(done("test -f a", "failure", "", ["test -f a"]).run).toMatchObject({ test: true, outcome: "failure" });
});

it.each<[string, Outcome, Outcome]>([
  ["npm test 2>&1", "success", "success"],
  ["npm run build && npm test", "failure", "failure"],
  ["npm test | tail -5", "success", "unknown"],
  ["npm test | grep FAIL", "failure", "unknown"],
  ["npm test || true", "success", "unknown"],
  ["npm test; npm run lint", "success", "unknown"],
  ["set -o pipefail; npm test | tail", "failure", "failure"],
])("reports %j, which ended in %s, as %s", (line, outcome, reported) => {
  expect(done(line, outcome).run?.outcome).toBe(reported);
});

const GO_OK = "ok  \tshop/cart\t0.2s\n";
it.each<[string, Outcome, string, Outcome]>([
  ["go test ./... | tail", "success", `${GO_OK}FAIL`, "failure"],
  ["go test ./... | tail", "success", GO_OK, "success"],
  ["go test ./... | grep ok", "success", GO_OK, "unknown"],
  ["go test ./... | head -1", "success", GO_OK, "unknown"],
  ["go test ./... | head -30", "success", GO_OK, "success"],
  ["timeout 5 go test ./... | tail", "success", GO_OK, "unknown"],
  ["go test -run Typo", "success", "ok  \tshop\t0.1s [no tests to run]", "unknown"],
  ["go test -v ./...", "success", "--- PASS: TestA\nok  \tshop\t0.1s [no tests to run]", "success"],
  ["dart test | tail -1", "success", "00:02 +3: All tests passed!", "success"],
  ["pytest | grep passed", "success", "3 passed in 0.1s", "success"],
  ["pytest", "success", "FAILED to connect, retrying\n3 passed in 0.1s", "success"],
  ["make lint && go test ./...", "unknown", GO_OK, "success"],
  ["make lint; go test ./...", "unknown", GO_OK, "unknown"],
  ["go test ./...", "unknown", `${GO_OK}The command is still running`, "unknown"],
  ["go test ./a && make e2e | tail", "success", GO_OK, "unknown"],
  ["go test ./a && make lint | tail", "success", GO_OK, "unknown"],
  ["go build ./... 2>&1 | head -20", "success", "", "success"],
  ["go build ./... 2>&1 | grep cart", "success", "", "unknown"],
  ["go build ./...", "unknown", "", "unknown"],
])("reads %j, which ended in %s with %j, as %s", (line, outcome, output, reported) => {
  expect(done(line, outcome, output).run?.outcome).toBe(reported);
});

it("keeps the folder of a run in a script", () => {
  expect(done("cd api\nnpm test").run?.command).toBe("cd api; npm test");
});

it("names only the test in a line that also writes a file", () => {
  const line = `cat > a_test.go <<'EOF'\n${"// filler\n".repeat(30)}EOF\ngo test ./a`;
  expect(done(line)).toMatchObject({
    edited: [{ path: "a_test.go" }],
    run: { command: "go test ./a", outcome: "success" },
  });
});

it.each<[string, Outcome, string, object[]]>([
  [
    "git commit -am x && git push",
    "failure",
    "[main (root-commit) 1a2b3c4] Mend\n 1 file",
    [{ hash: "1a2b3c4", subject: "Mend" }],
  ],
  ["git -C app commit -qm 'Mend\n\nBody'", "success", "", [{ subject: "Mend" }]],
  ["git commit -q -m \"$(cat <<'EOF'\nMend it\n\nBody\nEOF\n)\"", "success", "", [{ subject: "Mend it" }]],
  ["git commit -m Mend", "failure", "", []],
  ["git commit -m Mend; git status", "success", "nothing to commit, working tree clean", []],
  ["cat log.txt", "success", "[main 1a2b3c4] Mend", []],
])("finds the commits of %j", (line, outcome, output, commits) => {
  expect(done(line, outcome, output).commits).toEqual(commits);
});

it.each<[string, Outcome, string, [string, Outcome] | undefined]>([
  ["git add -A && git commit -m a && git push -u origin b", "success", "", ["git push -u origin b", "success"]],
  ["git -C app merge main | tail", "success", "CONFLICT (content): in a.ts", ["git -C app merge main", "failure"]],
  ["git stash pop; make | tail", "success", "no changes added\nerror: a.c", ["git stash pop", "unknown"]],
  ["git push | tail -2", "success", "To have this happen automatically, see", ["git push", "unknown"]],
  ["git push | tail -2", "success", "   1a2..3b4  main -> main", ["git push", "success"]],
  ["git push && gh pr checks", "failure", "lint fail", ["git push", "unknown"]],
  ["gh pr create --draft --body 'Two\nlines'", "success", "", ["gh pr create --draft", "success"]],
  ["git stash list; git push --dry-run; git merge-base a b; gh pr view 1; echo git push", "success", "", undefined],
])("finds the action of %j", (line, outcome, output, expected) => {
  expect(done(line, outcome, output).action).toEqual(expected && { command: expected[0], outcome: expected[1] });
});

it("does not blame the tests for a push that was refused after them", () => {
  const output = "=== 3 passed in 0.1s ===\nerror: failed to push some refs";
  expect(done("pytest && git push", "failure", output)).toMatchObject({
    run: { outcome: "success" },
    action: { outcome: "failure" },
  });
});
