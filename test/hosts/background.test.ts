import { expect, it } from "vitest";
import { call } from "../support/scripted-model.js";
import { copilot } from "./copilot.js";
import { newProject, ownTools } from "./project.js";

it("counts a check that Copilot CLI moves to the background after 30 seconds", async () => {
  const { taskList } = ownTools(copilot);
  const project = await newProject();
  const { print } = await copilot.connect(project);
  const check = "sleep 33 && test -f done";
  const todos = [{ content: "Survey", status: "in_progress", check }, { content: "Build" }];
  const requests = await print(
    "Mend the pier.",
    taskList({ action: "start", todos }),
    copilot.shell("touch done"),
    copilot.shell(check),
    call("read_bash", { shellId: "1", delay: 30 }),
    taskList({ action: "advance", id: 1 }),
    { text: "Shall I go on?" },
  );
  expect((await project.taskkeel("status")).stdout).toMatch(/Survey +verified/);
  // The hooks came before the transcript had the end of the check, or the question.
  expect(requests.at(-1)?.text).not.toContain("[Taskkeel reminder]");
}, 180_000);
