import { expect, it } from "vitest";
import { readTestOutput } from "./test-output.js";

it.each<[string, number, number, number]>([
  ["# tests 4\n# pass 2\n# fail 1\n# cancelled 0\n# skipped 1", 2, 1, 1],
  ["ℹ pass 2\nℹ fail 0", 2, 0, 0],
  ["Tests:       1 failed, 1 skipped, 2 passed, 4 total", 2, 1, 1],
  [" Test Files  1 passed (1)\n      Tests  \x1b[32m2 passed\x1b[39m | 1 skipped (3)", 2, 0, 1],
  ["  2 passing (4ms)\n  1 pending\n  1 failing", 2, 1, 1],
  ["==== 2 passed, 1 xfailed, 1 error in 0.12s ====", 2, 1, 0],
  ["Ran 4 tests in 0.001s\n\nFAILED (failures=1, skipped=1)", 2, 1, 1],
  ["Ran 2 tests in 0.001s\n\nOK (expected failures=1)", 2, 0, 0],
  ["test result: ok. 2 passed; 0 failed; 1 ignored; 0 measured\ntest result: ok. 0 passed; 0 failed", 2, 0, 1],
  ["[ERROR] Tests run: 5, Failures: 1, Errors: 1, Skipped: 1", 2, 2, 1],
  ["4 tests completed, 1 failed, 1 skipped", 2, 1, 1],
  ["3 examples, 0 failures, 1 pending", 2, 0, 1],
  ["OK (2 tests, 5 assertions)", 2, 0, 0],
  ["Tests: 3, Assertions: 5, Failures: 1.", 2, 1, 0],
  ["Passed!  - Failed:     0, Passed:     2, Skipped:     1, Total:     3, Duration: 4 ms", 2, 0, 1],
  ["Executed 3 tests, with 1 test skipped and 0 failures (0 unexpected) in 0.1 seconds\n".repeat(2), 2, 0, 1],
  [" 2 pass\n 0 fail\nRan 2 tests across 1 file.", 2, 0, 0],
  ["ok | 2 passed (3 steps) | 0 failed (9ms)", 2, 0, 0],
  ["Test summary: total: 3, failed: 1, succeeded: 2, skipped: 0, duration: 1.2s", 2, 1, 0],
  ["1 doctest, 3 tests, 0 failures", 4, 0, 0],
  ["1 warning, 1 error in 0.20s", 0, 1, 0],
  ["67% tests passed, 1 tests failed out of 3", 2, 1, 0],
])("counts %j", (output, passed, failed, skipped) => {
  expect(readTestOutput(output)).toEqual({ outcome: failed ? "failure" : "success", passed, failed, skipped });
});

it.each([
  "--- FAIL: TestCart (0.00s)",
  "a.ts(1,7): error TS2322: Type 'string' is not assignable to type 'number'.",
  "2 passed in 0.1s\nmake: *** [Makefile:2: all] Error 1",
  " Test Files  1 failed | 1 passed (2)\n      Tests  2 passed (2)",
  "[test] ERROR task failed",
  "** TEST FAILED **",
  "test result: ok. 3 passed; 0 failed\nerror: 1 target failed:",
  "!!!!!! KeyboardInterrupt !!!!!!\n=== 3 passed in 2.00s ===",
  "=== 3 passed in 1.00s ===\n  py312: OK\n  evaluation failed :( (5.00 seconds)",
  "00:02 +3 -1: Some tests failed.",
  " ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL  shop@1.0.0 test: `vitest`",
  " ERROR  run failed: command  exited (1)",
])("sees a failure in %j", (output) => expect(readTestOutput(output).outcome).toBe("failure"));

it.each([
  "no tests ran in 0.01s",
  "3 deselected in 0.01s",
  "Ran 0 tests in 0.000s\n\nOK",
  "Tests  3 skipped (3)",
  "?   \tshop\t[no test files]",
  "[INFO] No tests to run.\n[INFO] BUILD SUCCESS",
])("sees that %j ran nothing", (output) => {
  expect(readTestOutput(output)).toMatchObject({ outcome: "unknown", ranNothing: true });
});

it.each(["", "OK", "✓ adds\nError: logged on purpose", "not ok 1 - later # TODO"])("cannot tell from %j", (output) => {
  expect(readTestOutput(output)).toEqual({ outcome: "unknown" });
});

it.each(["# pass 2", "2 passing (4ms)", "test result: ok. 2 passed; 0 failed"])(
  "sees no pass in a cut %j",
  (output) => {
    expect(readTestOutput(output, { partial: true }).outcome).toBe("unknown");
  },
);
