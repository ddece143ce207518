import { expect, it } from "vitest";
import type { TrailEntry } from "../../trail/rules/entry.js";
import { asksToCarryOn, namesWork } from "./continuation.js";

it.each([
  "carry on",
  "Continue.",
  "ok, please continue where you left off",
  "Can you pick it back up?",
  "where were we",
  "Claude hit its limit. Go on from where it left off",
  "what's left?",
  "Codex hit its limit, please continue",
  "I ran out of tokens. Carry on.",
  "keep working",
  "continue with step 3",
  "continue with the eviction",
  "carry on with the fix",
  "ok, do the rest",
  "take over from Codex",
  "继续写测试",
  "繼續",
  "把剩下的做完",
  "继续",
  "好的，接着做",
  "我们做到哪了",
])("takes %j for a word to carry on", (message) => expect(asksToCarryOn(message)).toBe(true));

it.each([
  "Add a Continue button to the form",
  "continue statements confuse the linter",
  "Resume uploads fail over 2 MB",
  "Finish the landing page copy",
  "Go ahead and delete the dist folder",
  "Continue on error in the CI workflow",
  "Where are we setting the log level?",
  "Finish up the logo SVG",
  "Do this",
  "继续教育页面加一个按钮",
  "What is next.js?",
  "继续按钮点不动",
  "修复登录页的错别字",
])("takes %j for a request of its own", (message) => expect(asksToCarryOn(message)).toBe(false));

const stamp = { at: "2026-03-14T12:00:00.000Z", session: "s" };
const trail: TrailEntry[] = [
  {
    ...stamp,
    kind: "message",
    text: "Please fix the CSV importer for PAY-12, and add tests. Never change the public API. 订单导出也要改",
  },
  { ...stamp, kind: "edit", path: "src/rows.ts" },
];

it.each([
  ["Is the csv importer done?", true],
  ["rows.ts throws now", true],
  ["finish the importer", true],
  ["is the importer fixed yet?", true],
  ["back to the CSV thing", true],
  ["More on PAY-12", true],
  ["订单导出好了吗", true],
  ["take up mend-rows", true],
  ["Please fix the typo in the footer, and add tests", false],
  ["Document the public API", false],
  ["arrows.ts has a typo", false],
  ["帮我修改一下这个文件", false],
])("says whether %j names the work: %s", (message, names) => {
  expect(namesWork(message, trail, { slug: "mend-rows", title: "Parse" })).toBe(names);
});
