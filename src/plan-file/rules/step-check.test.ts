import { expect, it } from "vitest";
import { readPlan } from "./read-plan.js";

const stepOf = async (source: string, path = "PLAN.md") => (await readPlan(source, { path })).steps[0];

it.each([
  "- [ ] Paint (check: `npm test`)",
  "- [ ] Paint (Verify: `` npm test ``)\r\n",
  "- [ ] Paint（检查：`npm test`）",
  "- [ ] Paint\n  - Check: `npm test`",
  "- [ ] Paint\n  Check: `npm test`",
  "1. Paint\n   Check: `npm test`",
  "- [ ] Paint\r\n  - **check:** `npm test`.\r\n",
])("reads the check of %j", async (source) => {
  expect(await stepOf(source)).toMatchObject({ content: "Paint", check: "npm test", detail: undefined });
});

it("leaves prose alone, and needs all of several checks to pass", async () => {
  expect((await stepOf("- [ ] Paint\n  - Check: that `it` is dry"))?.check).toBeUndefined();
  expect((await stepOf("- [ ] Paint\n  - Check: `cd a && make`\n  - Check: `lint`"))?.check).toBe(
    "(cd a && make) && lint",
  );
});

it("reads a story's check", async () => {
  const story = { id: "US-001", title: "Paint", passes: false, check: "npm test" };
  expect(await stepOf(JSON.stringify({ userStories: [story] }), "prd.json")).toMatchObject({ check: "npm test" });
});
