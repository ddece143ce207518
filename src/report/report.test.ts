import { expect, it } from "vitest";
import { testWorkspace } from "../../test/support/workspace.js";
import { namedTask } from "../task/binding.js";
import { reportOn } from "./report.js";

it.each(["content", "phase", "check", "reason"])("masks a secret in a step's %s", async (field) => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const { list, service } = testWorkspace();
  const todo = { content: "Deploy", status: "blocked", [field]: `Use ${token}` };
  await list("start", { workspace_slug: "a", title: "Ship", todos: [todo] });
  const report = await service.within({}, async (context) => reportOn(context, await namedTask(context, "a")));
  expect(report).toContain("Use ");
  expect(report).not.toContain(token);
});
