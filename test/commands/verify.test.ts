import { expect, it } from "vitest";
import { coded } from "../support/coded.js";
import { step } from "../support/supervised.js";

it("verifies a step under a shared check only if its tests fail without its work", async () => {
  const check = "cat tests/* | sh -e";
  const { start, save, list, cli, git } = await coded({ "tests/a.sh": "true\n", "all.sh": `${check}\n` });
  await start(step("Fix", "sh all.sh", "in_progress"), step("Pad", "sh all.sh"), step("Idle", "sh all.sh"), "Ship");
  const works: Record<string, string>[] = [
    { "fix.txt": "", "tests/b.sh": "test -f fix.txt\n" },
    { "pad.txt": "", "tests/c.sh": "true\n" },
    {},
  ];
  for (const [index, work] of works.entries()) {
    save(work);
    await list("advance", { id: index + 1 });
  }
  expect(await cli("verify", "--yes")).toMatchObject({ code: 0 });
  expect((await cli("status")).stdout).toMatch(/Fix +verified .*\n.*Pad +passing .*\n.*Idle +claimed /);
  expect(git("worktree", "list").trim().split("\n")).toHaveLength(1);
});
