import { execFileSync } from "node:child_process";
import { chmodSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readFile, scratch, writeFiles } from "../../test/support/scratch.js";
import { failure, testWorkspace, todos } from "../../test/support/workspace.js";
import { createApp } from "../http/app.js";
import { switchMode } from "../plan-mode/mode.js";

const PLAN =
  "\ufeff# Refit\r\n\r\n## Hull\r\n- [x] T001 Scrape\r\n- [ ] T003 Paint\r\n  - two coats\r\n## Rig\r\n- [ ] T007 Mast\r\n";

function project(files: Record<string, string>, options = {}) {
  const folder = scratch(files);
  const world = testWorkspace({}, { root: join(folder, ".taskkeel"), cwd: folder, ...options });
  return { ...world, ...world.as({ session: "s" }), folder };
}

async function following(plan = PLAN, path = "PLAN.md", files = {}) {
  const world = project({ [path]: plan, ...files });
  const { folder, list } = world;
  expect(await list("start", { plan_file: path })).toMatchObject({ ok: true, plan_file: path });
  const text = () => readFile(folder, path);
  return {
    ...world,
    text,
    retype: (from: string | RegExp, to: string) => writeFiles(folder, { [path]: text().replace(from, to) }),
    async steps() {
      const { todos } = (await list("status")) as { todos?: { id: number; content: string; status: string }[] };
      return todos?.map(({ id, content, status }) => `${id} ${content}${status === "pending" ? "" : ` ${status}`}`);
    },
  };
}

describe("finishing a step", () => {
  it("changes one character, up to the last step, and keeps the file's permissions", async () => {
    const { list, text, folder } = await following();
    chmodSync(join(folder, "PLAN.md"), 0o640);
    expect(await list("advance", { id: "T003" })).toMatchObject({
      text: "📋 [2/3] Rig [0/1]\nCurrent step: #7 T007 Mast",
    });
    expect(text()).toBe(PLAN.replace("[ ]", "[x]"));
    expect(await list("advance", { id: 7 })).toMatchObject({ action: "archived" });
    expect([text(), statSync(join(folder, "PLAN.md")).mode & 0o777]).toEqual([PLAN.replaceAll("[ ]", "[x]"), 0o640]);
  });

  it("ticks on auto-advance, and unticks on a rollback", async () => {
    const { list, event, text } = await following();
    await list("edit", { todos: [{ id: 3, status: "in_progress", check: "make" }] });
    await list("checkpoint", { checkpoint_name: "early" });
    for (const outcome of ["failure", "success"])
      await event("tool_finished", { tool: { name: "Bash", kind: "shell", command: "make" }, outcome });
    expect(text()).toBe(PLAN.replace("[ ]", "[x]"));
    await list("rollback", { checkpoint_name: "early" });
    expect(text()).toBe(PLAN);
  });

  it("sets the status in Task Master's current tag", async () => {
    const tasks = [
      { id: 1, title: "Hull", status: "pending", subtasks: [{ id: 1, title: "Scrape", status: "in-progress" }] },
    ];
    const plan = JSON.stringify({ master: { tasks }, refit: { tasks } }, null, "\t");
    const { list, text } = await following(plan, ".taskmaster/tasks/tasks.json", {
      ".taskmaster/state.json": '{"currentTag": "refit"}',
    });
    await list("advance", { id: "1.1" });
    expect(text()).toBe(plan.replace(/in-progress(?![\s\S]*in-progress)/, "done"));
  });

  it("goes on without the file, says so, and ticks when it is back", async () => {
    const { list, text, folder } = await following();
    rmSync(join(folder, "PLAN.md"));
    expect(await list("advance", { id: 3 })).toMatchObject({
      completed: 2,
      text: expect.stringContaining("not being ticked"),
    });
    writeFiles(folder, { "PLAN.md": PLAN });
    expect(await list("status")).toMatchObject({ completed: 2, text: expect.not.stringContaining("not being ticked") });
    expect(text()).toBe(PLAN.replace("[ ]", "[x]"));
  });
});

describe("what a person does in the file", () => {
  it("is picked up, and the model is told at its next tool call", async () => {
    const { retype, steps, event } = await following();
    retype("[ ] T003 Paint", "[x] T003 Paint it red");
    retype("## Rig", "- [ ] T004 Polish\r\n## Rig");
    expect(
      (await event("tool_finished", { tool: { name: "Read", kind: "read" }, outcome: "success" })).context,
    ).toContain("added #4 T004 Polish");
    expect(await steps()).toEqual(["1 Scrape completed", "3 Paint it red completed", "4 Polish", "7 Mast"]);
  });

  it("reopens a step that was just ticked", async () => {
    const { list, retype, steps, text } = await following();
    await list("advance", { id: 3 });
    retype("[x] T003", "[ ] T003");
    expect([await steps(), text()]).toEqual([["1 Scrape completed", "3 Paint", "7 Mast in_progress"], PLAN]);
  });

  it("undoes nothing that was done in the task", async () => {
    const { list, retype, steps } = await following();
    await list("edit", { todos: [{ id: 3, content: "Varnish", status: "blocked" }, "Launch"], remove: [7] });
    retype("# Refit", "# Refit\r\nSome prose.");
    expect(await steps()).toEqual(["1 Scrape completed", "3 Varnish blocked", "1001 Launch"]);
    retype(/$/, "- [x] T008 Launch\r\n");
    expect((await steps())?.at(-1)).toBe("8 Launch completed");
  });

  it("renumbers with the file, and a call on its way still means the step that the model saw", async () => {
    const { list, retype, text, steps } = await following("1. [ ] Rig\n2. [ ] Sail\n");
    await list("edit", { todos: [{ id: 2, after: [1] }] });
    retype(/[\s\S]*/, "1. [ ] Fuel\n2. [ ] Rig\n3. [ ] Sail\n");
    expect(await list("advance", { id: 1 })).toMatchObject({ todos: [{}, {}, { after: [2] }] });
    expect([await steps(), text()]).toEqual([
      ["1 Fuel in_progress", "2 Rig completed", "3 Sail"],
      "1. [ ] Fuel\n2. [x] Rig\n3. [ ] Sail\n",
    ]);
  });

  it("goes by the new numbers once the model has been shown them, with a session or without", async () => {
    for (const caller of [{ session: "s" }, { agent: "client" }]) {
      const { as, retype, text } = await following("1. [ ] Rig\n2. [ ] Sail\n");
      retype(/[\s\S]*/, "1. [ ] Fuel\n2. [ ] Rig\n3. [ ] Sail\n");
      expect(await as(caller).list("advance", { id: 1 })).toMatchObject({
        text: expect.stringContaining("Changed meanwhile"),
      });
      await as(caller).list("advance", { id: 1 });
      expect(text()).toBe("1. [x] Fuel\n2. [x] Rig\n3. [ ] Sail\n");
    }
  });

  it("keeps a step whose text is repeated above it, or rewritten in its place", async () => {
    const { list, retype, text } = await following("- [ ] API\n- [ ] Test\n- [ ] UI\n- [ ] Ship\n");
    retype(/^/, "- [ ] DB\n- [ ] Test\n");
    await list("status");
    retype("UI", "Build the pages");
    for (const id of [2, 3]) await list("advance", { id });
    expect(text()).toBe("- [ ] DB\n- [ ] Test\n- [ ] API\n- [x] Test\n- [x] Build the pages\n- [ ] Ship\n");
  });

  it("ticks nothing for other work under a step's id, on either side", async () => {
    const { list, retype, text } = await following();
    expect(await list("edit", { todos: [{ id: 3, content: "Mast", status: "done" }] })).toEqual(
      failure("invalid_argument", "#3 T003 Paint"),
    );
    retype(/[\s\S]*/, "- [ ] T001 Bill\n- [ ] T003 Invoice\n");
    expect(await list("advance", { id: 3 })).toMatchObject({ count: 3, text: expect.stringContaining("another plan") });
    expect(text()).not.toContain("[x]");
  });

  it("outlasts a partial list and its rollback", async () => {
    const { list, retype, steps, text } = await following();
    await list("update", todos("[-] Paint"));
    retype(/$/, "- [x] T008 Launch\r\n");
    expect(await list("advance", { id: 3 })).toMatchObject({
      action: "state_updated",
      text: expect.stringContaining("stays open"),
    });
    await list("rollback", { checkpoint_name: "before-update" });
    expect(await steps()).toEqual(["1 Scrape completed", "3 Paint", "7 Mast", "8 Launch completed"]);
    await list("advance", { id: 7 });
    expect(text()).toMatch(/\[ \] T003.*\[x\] T007/s);
  });

  it("tells steps with one text apart by their phase, when they are moved", async () => {
    const [hull, rig] = ["## Hull\n- [ ] Test\n", "## Rig\n- [ ] Test\n"];
    const { list, retype, text } = await following(hull + rig);
    retype(/[\s\S]*/, rig + hull);
    await list("advance", { id: 1 });
    expect(text()).toBe(rig + hull.replace("[ ]", "[x]"));
  });

  it("archives when the last box is ticked, but not when the open steps vanish", async () => {
    const cut = await following();
    cut.retype(/- \[ \] T003[\s\S]*/, "");
    expect(await cut.steps()).toEqual(["1 Scrape completed"]);
    expect(await cut.list("list_checkpoints")).toMatchObject({ checkpoints: [{ name: "before-plan-file", todos: 3 }] });

    const ticked = await following();
    ticked.retype(/\[ \]/g, "[x]");
    expect(await ticked.list("status")).toMatchObject({ status: "idle" });
  });

  it("takes nothing back, and writes nothing, for the copy on another branch or under a stash", async () => {
    const folder = scratch({ "PLAN.md": PLAN });
    const git = (...args: string[]) =>
      execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
        cwd: folder,
        encoding: "utf8",
      });
    for (const args of [
      ["init", "-qb", "main"],
      ["add", "."],
      ["commit", "-qm", "Plan"],
      ["switch", "-qc", "work"],
    ])
      git(...args);
    const { list } = testWorkspace({}, { root: join(folder, ".taskkeel"), cwd: folder });
    await list("start", { plan_file: "PLAN.md" });
    await list("advance", { id: 3 });
    for (const args of [
      ["stash", "-q"],
      ["stash", "pop", "-q"],
    ]) {
      git(...args);
      expect(await list("status")).toMatchObject({ completed: 2 });
    }
    git("commit", "-qam", "Paint");
    for (const branch of ["main", "work"]) {
      git("switch", "-q", branch);
      expect([await list("status"), git("status", "--porcelain", "PLAN.md")]).toMatchObject([
        { completed: 2, count: 3 },
        "",
      ]);
    }
  });
});

describe("the reading of a file", () => {
  it("stays as it was when the file gains something that looks more like steps", async () => {
    const { list, retype, steps, text } = await following("## Phase 1: Hull\n## Phase 2: Rig\n");
    retype(/$/, "- [ ] Mast\n- [ ] Boom\n## Phase 3: Sail\n- [ ] Jib\n");
    await list("advance", { id: 1 });
    retype("Phase 3: Sail", "Phase 3: Sail (done)");
    expect(await steps()).toEqual(["1 Hull completed", "2 Rig in_progress", "3 Sail completed"]);
    expect(text()).toMatch(/^## ✅ Phase 1: Hull\n## Phase 2/);
  });

  it("is that of its steps for a task whose link names none", async () => {
    const plan = "## Step 1: Hull\n## Step 2: Rig\n## Success criteria\n- [ ] It floats\n- [ ] It sails\n";
    const { list, editState, retype, steps, text, folder } = await following("- [ ] It floats\n- [ ] It sails\n");
    retype(/[\s\S]*/, plan);
    await list("status");
    editState((state) => Object.assign(state, { plan_file: { path: "PLAN.md" } }));
    await list("advance", { id: 2 });
    writeFiles(folder, { "PLAN.md": `${text()}- [ ] It steers\n` });
    expect(await steps()).toEqual(["1 It floats in_progress", "2 It sails completed", "3 It steers"]);
    expect(text()).toContain(plan.replace("[ ] It sails", "[x] It sails"));
  });
});

describe("plan_file", () => {
  it("opens nothing outside the project, by a path, a link or a stored task", async () => {
    const outside = scratch({ "secret.md": "- [ ] Secret\n" });
    const { list, folder, editState } = project({ "PLAN.md": "- [ ] Secret\n- [ ] More\n", ".git/x.md": "- [ ] A" });
    symlinkSync(outside, join(folder, "link"), "junction");
    for (const plan_file of [join(outside, "secret.md"), "../secret.md", "link/secret.md", ".git/x.md", "a\0b"])
      expect(await list("start", { plan_file })).toEqual(failure("forbidden", "project"));

    await list("start", { plan_file: "PLAN.md" });
    editState((state) => Object.assign(state, { plan_file: { path: "link/secret.md" } }));
    expect(await list("advance", { id: 1 })).toMatchObject({ completed: 1, count: 2 });
    expect(readFile(outside, "secret.md")).toBe("- [ ] Secret\n");
  });

  it("is refused over HTTP and where there is no project, while the dashboard still ticks", async () => {
    const { service, list, text } = await following();
    const post = (path: string, body: object) =>
      createApp({ workspace: service, token: "t" }).request(`http://localhost${path}`, {
        method: "POST",
        headers: {
          authorization: "Bearer t",
          "content-type": "application/json",
          accept: "application/json, text/event-stream",
        },
        body: JSON.stringify(body),
      });
    const args = { action: "start", parallel: true, plan_file: "PLAN.md" };
    expect(await (await post("/api/tools/task_list?scope=other", { arguments: args })).json()).toEqual(
      failure("forbidden"),
    );
    const overMcp = await post("/mcp", {
      jsonrpc: "2.0",
      id: 1,
      method: "tools/call",
      params: { name: "task_list", arguments: args },
    });
    expect(await overMcp.text()).toContain("not available");
    expect(await project({ "PLAN.md": PLAN }, { project: false }).list("start", args)).toEqual(failure("forbidden"));

    await post("/api/tools/task_list", { action: "advance", id: "T003" });
    expect(text()).toBe(PLAN.replace("[ ]", "[x]"));
    expect(await list("start", args)).toEqual(failure("task_open", "already follows"));
  });

  it("names the file and the fault, and works in Plan mode", async () => {
    const { list, service } = project({
      "PLAN.md": PLAN,
      "ring.md": "- [ ] T001 A (depends on T002)\n- [ ] T002 B (depends on T001)",
    });
    expect(await list("start", { plan_file: "none.md" })).toEqual(failure("not_found", "none.md"));
    expect(await list("start", { plan_file: "ring.md" })).toEqual(
      failure("invalid_argument", "#1 T001 → #2 T002 → #1 T001"),
    );
    expect(await list("start", { plan_file: "PLAN.md", ...todos("A") })).toEqual(
      failure("invalid_argument", "only one"),
    );
    await service.within({}, (context) => switchMode(context, "plan"));
    expect(await list("start", { plan_file: "PLAN.md" })).toMatchObject({ title: "Refit", completed: 1 });
  });
});
