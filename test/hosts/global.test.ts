import { copyFileSync, existsSync, mkdirSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { gitIn } from "../support/coded.js";
import { installedCommand } from "../support/installed.js";
import { run } from "../support/run.js";
import { logged } from "../support/session-logs.js";
import { DRIVERS } from "./drivers.js";
import { newProject, ownTools } from "./project.js";

const ASK = { text: "Shall I go on?" };
const START = {
  action: "start",
  title: "Mend the pier",
  todos: [{ content: "Survey the piles", status: "in_progress" }],
};

describe.each(DRIVERS)("$name, installed for the user", (host) => {
  it("gives a worktree the trail, the brief and the Plan gate, after Node has moved", async () => {
    const project = await newProject(undefined, { global: true });
    const { home, env } = project;
    const folder = join(home, "a worktree");
    gitIn(project.folder)("commit", "--allow-empty", "--message=First");
    gitIn(project.folder)("worktree", "add", "--detach", folder);
    const taskkeel = (...args: string[]) => run(installedCommand(), args, { cwd: folder, env });

    // The last `init` is run by a Node that is then moved away.
    const [old, moved] = [join(home, "node-20"), join(home, "node-22")];
    mkdirSync(old);
    copyFileSync(process.execPath, join(old, "node"));
    const init: typeof project.init = async (name, dialect) => {
      const connected = await project.init(name, dialect);
      expect(
        await run(join(old, "node"), [installedCommand(), "init", name, "--global"], { cwd: folder, env }),
      ).toMatchObject({ code: 0 });
      renameSync(old, moved);
      expect(readdirSync(folder)).toEqual([".git"]);
      return connected;
    };
    const { open } = await host.connect({ ...project, folder, init });

    await open().prompt("Mend the pier, please.", ownTools(host).taskList(START), ASK);
    expect((await taskkeel("trail")).stdout).toContain("User: Mend the pier, please.");
    await taskkeel("mode", "plan");
    const requests = await open().prompt("Go on.", host.shell("touch made"), ASK);
    expect(requests[0]?.text).toContain("Current step: #1 Survey the piles");
    expect([requests[1]?.latest.includes("Plan mode"), existsSync(join(folder, "made"))]).toEqual([true, false]);
  });

  it("fires each hook once beside a project's own install, and takes the user's word for the mode", async () => {
    const project = await newProject(undefined, { global: true });
    const init: typeof project.init = async (name, dialect) => {
      expect(await project.taskkeel("init", name)).toMatchObject({ code: 0 });
      return project.init(name, dialect);
    };
    const session = (await host.connect({ ...project, init })).open();
    const [first] = await session.prompt("Go.", host.shell("echo once"), ASK);
    expect(first?.tools.filter((name) => name.endsWith("task_list")).length).toBeLessThanOrEqual(1);
    expect(JSON.stringify(logged(`${project.folder}/.git/taskkeel`, "activity")).match(/echo once/g)).toHaveLength(1);

    await session.prompt("taskkeel plan", ASK);
    expect((await project.status()).mode).toBe("plan");
  });
});
