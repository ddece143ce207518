import { expect, it } from "vitest";
import { bash, claudeProject } from "../hosts/claude.js";
import { call } from "../support/scripted-model.js";

const options = ["Files", "A database"].map((label) => ({ label, description: label }));

it("records an answer given through the question tool, a commit, and no notification", async () => {
  const { open, taskkeel } = await claudeProject();
  const question = { question: "Which store?", header: "Store", options, multiSelect: false };
  const session = open({ args: ["--permission-prompt-tool", "stdio"], answers: { "Which store?": "Files" } });
  const requests = await session.prompt(
    "Build it.",
    call("AskUserQuestion", { questions: [question] }),
    call("Bash", { command: "true", run_in_background: true }),
    bash("sleep 1; git -c user.name=Test -c user.email=test@example.com commit --allow-empty -m 'Begin'"),
  );
  expect(requests.at(-1)?.text).toContain("<task-notification>");

  expect(JSON.parse((await taskkeel("trail", "--json")).stdout).entries).toMatchObject([
    { kind: "message", text: "Build it." },
    { kind: "message", question: "Which store?", text: "Files" },
    { kind: "commit", subject: "Begin", hash: expect.any(String) },
    { kind: "reply", text: "Done." },
  ]);
});
