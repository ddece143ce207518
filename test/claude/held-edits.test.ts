import { expect, it } from "vitest";
import { claudeProject, taskList } from "../hosts/claude.js";
import { call } from "../support/scripted-model.js";
import { startServer } from "../support/server.js";
import { CORRECTED, correctThePlan, NEW_TEXT, OLD_LIST } from "../web/correction.js";
import { dashboards } from "../web/dashboard.js";

const { visit } = dashboards();
const ASK = { text: "Shall I go on?" };
const own = call("TodoWrite", { todos: OLD_LIST.map((todo) => ({ ...todo, activeForm: todo.content })) });

it.each([
  ["Taskkeel's tool", taskList({ action: "start", todos: OLD_LIST }), taskList({ action: "update", todos: OLD_LIST })],
  ["its own todo tool", own, own],
])("keeps a correction from the page when the old list comes twice through %s", async (_way, first, again) => {
  const { open, folder, env, status } = await claudeProject();
  const session = open({ extraEnv: { CLAUDE_CODE_ENABLE_TODO_TOOLS: "1", CLAUDE_CODE_ENABLE_TASKS: "0" } });
  await session.prompt("Mend the pier.", first, ASK);
  const server = await startServer(["serve"], env, folder);
  await correctThePlan((await visit(server.address)).page);

  const [told] = await session.prompt("Go on.", again, again, ASK);
  for (const part of [NEW_TEXT, "reordered to #1 Survey, #3 Paint", "#4 Open: pending → cancelled"])
    expect(told?.latest).toContain(part);
  expect(await status()).toMatchObject({ todos: CORRECTED });
});
