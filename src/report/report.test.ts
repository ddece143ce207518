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

it("names the files of a completed step, and not those that were set aside with a blocked one", async () => {
  const { list, service } = testWorkspace();
  await list("start", { workspace_slug: "a", todos: ["[x] Draw", { content: "Build", status: "blocked" }] });
  const report = await service.within({}, async (context) => {
    const task = await namedTask(context, "a");
    return reportOn(context, { ...task, todos: task.todos.map((todo) => ({ ...todo, files: [`${todo.status}.ts`] })) });
  });
  expect(report).toContain("completed.ts");
  expect(report).not.toContain("blocked.ts");
});
