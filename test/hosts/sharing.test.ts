import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { writeFiles } from "../support/scratch.js";
import { logged } from "../support/session-logs.js";
import { claude } from "./claude.js";
import { copilot } from "./copilot.js";
import { pi } from "./pi.js";
import { newProject, ownTools } from "./project.js";
import { qwen } from "./qwen.js";

// What one project has to share: two hosts, two conversations, and the variables of the user's shell.

const ASK = { text: "Shall I go on?" };
const START = { action: "start", workspace_slug: "importer", todos: [{ content: "Parse", status: "in_progress" }] };

it.each([copilot, qwen, pi])("$name gives the hooks and the server the scope of the user's shell", async (host) => {
  const project = await newProject(undefined, { global: true });
  const { folder, taskkeel, status } = project;
  Object.assign(project.env, { TASKKEEL_SCOPE: "team" });
  const { open } = await host.connect(project);
  await taskkeel("mode", "plan");
  const write = host.write(join(folder, "new.txt"), "new");

  const requests = await open().prompt("Plan it.", write, ownTools(host).taskList(START), ASK);
  expect(requests[1]?.latest).toContain("not known to be read-only");
  expect(await status("--scope", "team")).toMatchObject({ todos: [{ content: "Parse" }] });
  expect(existsSync(join(folder, "new.txt"))).toBe(false);
});

it("lets Copilot CLI into a project that Claude Code was connected to, and fires each hook once", async () => {
  const project = await newProject();
  const { folder, taskkeel } = project;
  const { open } = await claude.connect(project);
  const { print } = await copilot.connect(project);
  const sessions = [
    [claude, open().prompt],
    [copilot, print],
  ] as const;
  expect(await taskkeel("doctor")).toMatchObject({ code: 0 });
  await taskkeel("mode", "plan");

  for (const [host, prompt] of sessions) {
    const start = ownTools(host).taskList({ ...START, workspace_slug: undefined, title: host.name, parallel: true });
    const steps = [host.write(join(folder, "new.txt"), "new"), start, host.shell(`echo in ${host.name}`)];
    const requests = await prompt("Go.", ...steps, ASK);
    expect(requests[1]?.latest).toContain("not known to be read-only");
    expect(requests[2]?.latest).toContain("Started");
    expect(JSON.stringify(logged(`${folder}/.taskkeel`, "activity")).split(`echo in ${host.name}`)).toHaveLength(2);
  }
});

it("leaves Copilot CLI working where only Claude Code is connected", async () => {
  const project = await newProject();
  writeFiles(project.home, { ".copilot/config.json": "{}" });
  await project.taskkeel("init", "claude");
  const { print } = await copilot.connect(project);
  await project.taskkeel("uninstall", "copilot");

  const requests = await print("Go.", copilot.shell("echo it$?ran"), ownTools(copilot).taskList(START), ASK);
  expect(requests[1]?.latest).toContain("it0ran");
  expect(requests[2]?.latest).toContain("Started importer");
});

it("tells the server of Qwen Code which session calls after the conversation is cleared", async () => {
  const project = await newProject();
  const { taskList } = ownTools(qwen);
  const session = (await qwen.connect(project)).open();
  await session.prompt("Go.", taskList(START), ASK);
  await session.prompt("/clear");
  const requests = await session.prompt("Something else.", taskList({ action: "advance", id: 1 }), ASK);
  expect(requests[1]?.latest).toContain("This session has no task");
});
