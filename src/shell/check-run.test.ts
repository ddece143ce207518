// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are shell expansions
import { expect, it } from "vitest";
import { checkRun } from "./check-run.js";

it.each([
  "npm test",
  'npm   "test" # again',
  "cd app && npm test 2>&1",
  "cd app; npm test > log < /dev/null",
  "cd app || exit 1\nnpm test",
  "cd app || exit; npm test",
  "source .venv/bin/activate && npm test",
  "a || b && npm test",
  "(npm test)",
  "{ cd app; npm test; } 2>&1",
  "CI=1 npm test",
  "env CI=1 timeout 60 npm test",
  "time npm test",
  "yes | npm test",
  "bash -lc 'cd app && npm test'",
  "npm test || exit 1",
  "npm test || exit $?",
  "npm test || false",
  "npm test || { echo failed; exit 1; }",
  "npm test | tail; npm test",
])("takes %j as proof", (line) => {
  expect(checkRun(line, "npm test")).toMatchObject({ kind: "decisive", rest: "" });
});

it.each([
  ["npm test && echo ok", "echo ok"],
  ["npm test || exit 1; rm a", "rm a"],
  ["(npm test && rm a) && rm b", "rm a\nrm b"],
  ["set -euo pipefail; npm test | tail", "tail"],
  ["bash -o pipefail -c 'npm test | tee log' && rm a", "tee log\nrm a"],
  ["npm test && cat > a <<EOF\nb\nEOF", "cat > a <<EOF\nb\nEOF"],
])("gives what follows the check in %j", (line, rest) => {
  expect(checkRun(line, "npm test")).toEqual({ kind: "decisive", rest });
});

it.each([
  "npm test | tail",
  "npm test 2>&1 | tail && echo ok",
  "npm test || true",
  "npm test || exit 0",
  "npm test || exit 256",
  "npm test || (exit 1); ls",
  "npm test || { echo failed; exit; }",
  "npm test && echo ok || echo failed",
  "npm test; echo done",
  "set -e; npm test; echo done",
  "if npm test; then echo ok; fi",
  "! npm test",
  "! (npm test)",
  "(npm test) | tail",
  "(npm test || exit 1); ls",
  'echo "$(npm test)"',
  "bash -c 'npm test; true'",
  "set -o pipefail; bash -c 'npm test | tail'",
  "set -o pipefail; set +o pipefail; npm test | tail",
  "(set -o pipefail); npm test | tail",
  "false && set -o pipefail; npm test | tail",
])("sees that %j hides the result", (line) => {
  expect(checkRun(line, "npm test")).toEqual({ kind: "masked" });
});

it.each([
  "echo npm test",
  "npm test -- one.spec",
  "npm",
  "'npm test'",
  "npm test $more",
  "true || npm test",
  "true || yes | npm test",
  "true || (npm test)",
  "exit 0; npm test",
  "[ -f a ] || exit 0; npm test",
  "exec true; npm test",
  "trap 'exit 0' EXIT; npm test",
  "set -n; npm test",
  "npm() { :; }; npm test",
  "npm test &",
  "npm test && ls &",
  "if false; then npm test; fi",
  "command -v npm test",
  "ls | xargs npm test",
  'npm test "',
])("finds no run in %j", (line) => {
  expect(checkRun(line, "npm test")).toEqual({ kind: "absent" });
});

it.each([
  ["npm run lint && npm test", "cd app && npm run lint && npm test && echo ok", "decisive"],
  ["npm run lint && npm test", "npm test", "absent"],
  ["npm run lint && npm test", "npm run lint; npm test", "absent"],
  ["npm run lint && npm test", "true || npm run lint && npm test", "absent"],
  ["npm run lint && npm test", "npm run lint && npm test | tail", "masked"],
  ["cd app && make", '(cd "app" && make 2>&1)', "decisive"],
  ["curl -s localhost | grep ok", "sleep 1; curl -s localhost|grep 'ok'", "decisive"],
  ["curl -s localhost | grep ok", "curl -s localhost", "absent"],
  ["! grep -r TODO src", 'cd app && ! grep -r "TODO" src', "decisive"],
  ["! grep -r TODO src", "grep -r TODO src", "absent"],
  ["! grep -r TODO src", "set -o pipefail; ! grep -r TODO src | false", "masked"],
  ["a || b", "cd app; a || b", "decisive"],
  ["a || b", "false && a || b", "absent"],
  ["a; b", "a\nb", "decisive"],
  ["(cd app && make)", "( cd app&&make ) 2>&1", "decisive"],
  ["(cd app && make)", "(cd app || make)", "absent"],
  ["[[ -f a ]]", 'ls; [[ -f "a" ]]', "decisive"],
  ["[[ -f a ]]", "[[ -d a ]]", "absent"],
  ["CI=1 make", 'env CI="1" make', "decisive"],
  ["CI=1 make", "make", "absent"],
  ["timeout 5 make", "time timeout 5 make", "decisive"],
  ["grep ok < a", "grep ok < b", "absent"],
  ["make 2>&1", "make", "decisive"],
  ['test -n "$A"', 'test -n "${A}"', "decisive"],
  ['test -n "$A"', "test -n '$A'", "absent"],
  ['test -n "$A"', "test -n $A", "absent"],
  ["ls *.ts", "ls *.js", "absent"],
  ["make &", "make &", "decisive"],
  ['make "', 'make "', "decisive"],
  ["", "ls", "absent"],
])("for the check %j, calls %j %s", (check, line, kind) => {
  expect(checkRun(line, check).kind).toBe(kind);
});
