import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { planOf, runnable } from "../support/runner.js";
import { readFile } from "../support/scratch.js";

const unchecked = (count: number) => planOf(count).replace(/ \(check: .*\)/g, "");

it("does not let a suite that was green already speak for an agent", async () => {
  const project = await runnable(
    unchecked(6),
    `1.*) touch half.txt; echo "CANNOT, because this check is wrong" ;;
     2.*) touch 2.txt; echo DONE ;;
     3.*) touch half.txt; echo "Oak or pine?" ;;
     4.*) echo DONE ;;
     5.*) echo "I had a look." ;;
     6.*) touch half.txt; await never ;;`,
  );
  const ended = await project.run("--check", "true", "--attempts", "1", "--step-timeout", "3s");
  expect(ended).toMatchObject({ code: 1, steps: { verified: [], passing: [2], claimed: [4], blocked: [1, 3, 5, 6] } });
  expect(readFile(project.cwd, "PLAN.md").match(/\[.\]/g)?.join("")).toBe("[ ][x][ ][x][ ][ ]");
  expect(project.has("half.txt")).toBe(false);
});

it("does not ask again after a refusal", async () => {
  const project = await runnable(unchecked(1), `1.*) echo "This step cannot be done, I changed nothing" ;;`);
  expect(await project.run()).toMatchObject({ code: 1, steps: { blocked: [1] } });
  expect(project.attempts()).toEqual(["1.1"]);
});

it("leaves a claim a claim on a second run, even if its own check was green before", async () => {
  const project = await runnable(planOf(2, { 1: "", 2: " (check: `test -d src`)" }), "*.*) echo DONE ;;");
  for (const _ of ["first", "second"]) expect(await project.run()).toMatchObject({ code: 1, steps: { claimed: [1, 2] } });
});

it("works in place outside git, and verifies only by a check that failed before", async () => {
  const project = await runnable(planOf(2, { 2: " (check: `test -d src`)" }));
  rmSync(join(project.cwd, ".git"), { recursive: true });
  expect(await project.run()).toMatchObject({ code: 1, steps: { verified: [1], claimed: [2] } });
  expect(project.has("2.txt")).toBe(true);
});
