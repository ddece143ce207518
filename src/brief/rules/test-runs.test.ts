import { expect, it } from "vitest";
import type { Outcome } from "../../events/agent-event.js";
import type { EntryOf } from "../../trail/rules/entry.js";
import { failureLine } from "../../trail/rules/run-output.js";
import { currentResults } from "./test-runs.js";

const ran = (command: string, outcome: Outcome) => ({ kind: "run", command, outcome, output: "" }) as EntryOf<"run">;
const failures = (...runs: EntryOf<"run">[]) => currentResults(runs).filter(({ outcome }) => outcome === "failure");

it.each([
  ["go test ./...", "go test ."],
  ["go test ./store", "go test"],
  ["go test ./store/...", "go test ./store"],
  ["go test -tags=slow ./...", "go test ./..."],
  ["go test ./...", "go test ./... -run 'A|B'"],
  ["go test -race ./...", "go test ./..."],
  ["mvn test", "mvn test -Dtest=X"],
  ["npm test --workspace=api", "npm test --workspace=web"],
  ["pytest a.py b.py", "pytest a.py"],
  ["pytest", "pytest --lf"],
  ["make test", "make"],
  ["make test", "ONLY=a make test"],
  ["./gradlew build", "./gradlew build -x test"],
  ["make lint && make test", "make lint"],
  ["docker compose exec api pytest", "docker compose exec web pytest"],
  ["test -f a", "test -f b"],
])("keeps a failure of %j after %j passes", (failed, passed) => {
  expect(failures(ran(failed, "failure"), ran(passed, "success"))).toHaveLength(1);
});

it.each([
  ["npx vitest run", "pnpm vitest run 2>&1 | tail -5"],
  ["uv run pytest -q | tail", "python -m pytest"],
  ["pytest tests/a.py::test_b", "CI=1 timeout 60 .venv/bin/pytest tests/"],
  ["go test ./store", "go test -race ./..."],
  ["npm t", "pnpm run test"],
  ["go test -v ./store -run X", "go test -count=1 ./..."],
  ["go test ./store/sql", "go test ./store/..."],
  ["mvn clean test -Dtest=X", "./mvnw test"],
  ["test -f a", "test -f a"],
])("replaces a failure of %j when %j passes", (failed, passed) => {
  expect(failures(ran(failed, "failure"), ran(passed, "success"))).toEqual([]);
});

it("keeps the newest failure of a suite through many narrower passes and a run with no outcome", () => {
  const newest = ran("pytest -q", "failure");
  const narrower = Array.from({ length: 20 }, () => ran("pytest a.py", "success"));
  expect(failures(ran("pytest", "failure"), newest, ...narrower, ran("pytest", "unknown"))).toEqual([newest]);
});

it.each([
  ["ok 1 - throws an Error\nnot ok 2 - keeps commas\n# duration_ms 41", "not ok 2 - keeps commas"],
  ["looking\nphones.js is missing", "phones.js is missing"],
])("quotes the line of %j that says what failed", (output, line) => {
  expect(failureLine(output)).toBe(line);
});
