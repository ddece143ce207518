import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { HOSTS } from "../../src/hosts/registry.js";
import { gitIn } from "../support/coded.js";
import { readFile, writeFiles } from "../support/scratch.js";
import type { ModelRequest, Turn } from "../support/scripted-model.js";
import { claude } from "./claude.js";
import { codex } from "./codex.js";
import { DRIVERS } from "./drivers.js";
import { newProject, ownTools } from "./project.js";

const RULE = "Never touch the billing tables";
const NOTE = "The importer drops rows whose phone number starts with +";
const ASK = { text: "Shall I go on?" };

const sized = (turn: Turn, inputTokens: number) => ({ ...turn, inputTokens: Math.round(inputTokens) });
const whichSay = (requests: ModelRequest[], words: string) =>
  requests.flatMap((request, index) => (request.latest.includes(words) ? [index] : []));

describe.each(DRIVERS)("$name", (host) => {
  const { taskList, taskNote } = ownTools(host);
  const { shell, todo } = host;
  const isBriefLate = HOSTS.find(({ title }) => title === host.name)?.capabilities.brief === "soon_after_compaction";
  const start = (check?: string) =>
    taskList({
      action: "start",
      title: "Mend the importer",
      workspace_slug: "importer",
      rules: [RULE],
      todos: [
        { content: "Reproduce the loss", status: "in_progress", check },
        { content: "Parse numbers", status: "pending" },
      ],
    });

  async function connected() {
    const project = await newProject();
    const { open } = await host.connect(project);
    return { ...project, open, session: open() };
  }

  /** The first request after a compaction that is sure to have the brief. Some hosts compact only between prompts, and only with several behind them. */
  async function afterCompaction({ session }: Awaited<ReturnType<typeof connected>>) {
    const wait = isBriefLate ? [shell("sleep 1.5")] : [];
    const requests = [
      ...(await session.prompt(`Read this: ${"filler ".repeat(3000)}`, ASK)),
      ...(await session.prompt("Go on.", sized(shell("true"), host.compactsAt + 2000), ...wait, ASK)),
    ];
    const summary = requests.findLastIndex(({ kind }) => kind === "summary");
    expect(summary).toBeGreaterThan(0);
    return requests.at(isBriefLate ? -1 : summary + 1)?.text ?? "";
  }

  it("starts from a plan file, ticks it, and hears of a step that a person adds", async () => {
    const { folder, session, status } = await connected();
    const plan = "## Importer\n- [ ] T003 Reproduce the loss\n- [ ] T007 Parse numbers\n";
    writeFiles(folder, { "PLAN.md": plan });
    const blocked = { id: 7, content: "", status: "blocked", reason: "No sample" };
    const steps = [
      { action: "start", plan_file: "PLAN.md" },
      { action: "claim" },
      { action: "advance", id: 3 },
      { action: "edit", todos: [blocked] },
    ];
    await session.prompt("Go.", ...steps.map(taskList), ASK);
    expect(readFile(folder, "PLAN.md")).toBe(plan.replace("[ ]", "[x]"));
    expect(await status()).toMatchObject({
      todos: [{ status: "completed" }, { content: "Parse numbers", reason: "No sample" }],
    });

    writeFiles(folder, { "PLAN.md": `${readFile(folder, "PLAN.md")}- [ ] T008 Re-run the import\n` });
    expect((await session.prompt("Go on.", ASK))[0]?.text).toContain("#8 T008 Re-run the import");
  });

  it("verifies a step in its folder, sees sed -i change the code, and rewinds without a trace", async () => {
    const { folder, session, status, taskkeel } = await connected();
    const git = gitIn(folder);
    writeFiles(folder, { "src/a.txt": "one\r\n" });
    const asGitSeesIt = () => [git("status", "--porcelain"), git("log", "--all"), git("stash", "list")];
    const before = asGitSeesIt();
    const check = "cd src && grep two a.txt";
    await session.prompt("Go.", start(check), shell("sed -i s/one/two/ src/a.txt"), shell(check), ASK);
    expect((await taskkeel("status")).stdout).toMatch(/Reproduce the loss +verified +check/);

    await session.prompt("Go on.", shell(`sed -i s/two/three/ '${folder}/src/a.txt'`), ASK);
    expect((await taskkeel("status")).stdout).toContain("verified, code changed since");
    await taskkeel("rewind", "1", "--yes");
    expect([readFile(folder, "src/a.txt"), (await status()).completed]).toEqual(["one\r\n", 0]);
    await taskkeel("rewind", "before-rewind", "--yes");
    expect([readFile(folder, "src/a.txt"), (await status()).completed]).toEqual(["three\r\n", 1]);
    expect(asGitSeesIt()).toEqual(before);
  });

  it("warns before a compaction, and restores the step, the rules and the note after it", async () => {
    const project = await connected();
    // The pause lets a transcript catch up, as a real model's thinking would.
    const work = (share: number) => sized(shell(`sleep 0.3 # ${share}`), share * host.compactsAt);
    const steps = [start(), taskNote({ file: "research", text: NOTE }), taskList({ action: "advance", id: 1 })];
    const requests = await project.session.prompt("Go.", ...steps, work(0.6), work(0.71), work(0.72), ASK);
    expect(whichSay(requests, "The context is at 71%")).toEqual([5]);
    expect(whichSay(requests, "The context is at")).toEqual([5]);

    const next = await afterCompaction(project);
    expect(next).toContain("Current step: #2 Parse numbers");
    expect(next).toContain(RULE);
    // The history really is gone, so the brief is the only source.
    expect(next.split(NOTE)).toHaveLength(2);
    expect(next).not.toContain("call task_list resume");
  });

  it("gives back the request, the constraint, the files and the failure, though the model called no tool of ours", async () => {
    const project = await connected();
    writeFiles(project.folder, { "test.sh": "echo 'FAIL: lost 3 rows' >&2; exit 1" });
    const edits = ["importer.ts", "phones.ts"].map((name) => host.write(join(project.folder, "src", name), "code"));
    await project.session.prompt(`Mend the importer. ${RULE}.`, ...edits, shell("sh test.sh"), ASK);

    const next = await afterCompaction(project);
    const [, trail = ""] = next.split("[Taskkeel trail");
    // Codex keeps the user's messages itself.
    expect(host === codex ? next : trail).toContain(`Mend the importer. ${RULE}.`);
    // Qwen Code escapes angle brackets in all that a hook adds.
    expect(trail.replaceAll("&gt;", ">")).toContain("- Ran `sh test.sh`: failed\n  > FAIL: lost 3 rows\n");
    expect(trail).toContain("- Agent: Shall I go on?\n");
    expect(trail).toMatch(/(Uncommitted|Files [a-z]+): .*src\/\{importer.ts, phones.ts\}/);
    const { entries } = JSON.parse((await project.taskkeel("trail", "--json")).stdout);
    const summary = { kind: "summary", text: expect.stringContaining("Some work was done.") };
    expect(entries).toContainEqual(expect.objectContaining(summary));

    const [first] = await project.open().prompt("Something else.", ASK);
    expect(first?.text.split("The last work on")).toHaveLength(2);
    expect(first?.text).not.toContain("FAIL: lost 3 rows");
  });

  it("carries on in a new session, with what the agent said between its calls", async () => {
    const { session, open } = await connected();
    const found = { ...shell("sleep 0.3"), text: `${NOTE}.` };
    await session.prompt(`Mend the importer. ${RULE}.`, found, shell("sleep 0.3 # again"), ASK);

    const [first] = await open().prompt("carry on", ASK);
    for (const part of [RULE, NOTE]) expect(first?.text).toContain(part);
  });

  it("denies writes and allows reads in Plan mode, until the user switches", async () => {
    const { folder, taskkeel, session } = await connected();
    writeFiles(folder, { "src/a.txt": "the old text" });
    await taskkeel("mode", "plan");
    const write = host.write(join(folder, "new.txt"), "new");

    const requests = await session.prompt(
      "Plan it.",
      write,
      shell("cat src/a.txt"),
      shell("touch new.txt"),
      start(),
      ASK,
    );
    expect(requests[0]?.text).toContain("Plan mode is on");
    expect(whichSay(requests, "not known to be read-only")).toEqual([1, 3]);
    expect(requests[2]?.latest).toContain("the old text");
    expect(requests[4]?.latest).toContain("Started importer");
    expect(existsSync(join(folder, "new.txt"))).toBe(false);

    await taskkeel("mode", "build");
    expect((await session.prompt("Build it.", write, ASK))[0]?.latest).toContain("Build mode is on");
    expect(readFile(folder, "new.txt").trim()).toBe("new");
  });

  it("holds a step while its check fails, advances when it passes, and reminds once at a stop", async () => {
    const { folder, session, open, status } = await connected();
    writeFiles(folder, { "check.sh": "test -f done.txt" });
    const check = shell("sh check.sh");

    const steps = [start("sh check.sh"), check, host.write(join(folder, "done.txt"), "yes"), check];
    const requests = await session.prompt("Go.", ...steps, { text: "Enough." }, { text: "Really." });
    expect(whichSay(requests, "#1 is completed: its check passed. Current step: #2 Parse numbers")).toEqual([4]);
    expect(whichSay(requests, "Still in progress: #2 Parse numbers")).toEqual([5]);
    expect(requests).toHaveLength(6);

    // Another session is offered the task, and cannot change it without taking it up.
    const other = await open().prompt("Something else.", taskList({ action: "advance", id: 2 }), ASK);
    expect(other[0]?.text).toContain("Open task: Mend the importer [1/2] (importer)");
    expect(other[1]?.latest).toContain("This session has no task");
    expect(await status()).toMatchObject({ todos: [{ verified: true }, { status: "in_progress" }] });
  });

  it("lets the model reopen a step once it has read that the step was completed", async () => {
    const { session, status } = await connected();
    const check = shell("test -f done");
    const todos = [
      { content: "Reproduce the loss", status: "in_progress" },
      { content: "Parse numbers", status: "completed" },
    ];
    const reopen = taskList({ action: "update", todos });
    await session.prompt("Go.", start("test -f done"), check, shell("touch done"), check, reopen, ASK);
    expect(await status()).toMatchObject({ status: "active", todos });
  });

  it("says nothing while there is no task, and then mirrors the host's own todo list", async () => {
    const { session, status } = await connected();
    const requests = await session.prompt("Go.", shell("ls"), todo?.("Native step") ?? ASK);
    expect(requests[1]?.text).not.toContain("[Taskkeel");
    if (todo) expect(await status()).toMatchObject({ todos: [{ content: "Native step", status: "in_progress" }] });
  });
});

it("hands a task over from Claude Code to Codex, with its rules and notes", async () => {
  const project = await newProject();
  const [first, second] = [ownTools(claude), ownTools(codex)];
  const todos = [
    { content: "Reproduce the loss", status: "in_progress" },
    { content: "Parse numbers", check: "test -f fix" },
  ];
  await (await claude.connect(project))
    .open()
    .prompt(
      "Mend the importer.",
      first.taskList({ action: "start", workspace_slug: "importer", rules: [RULE], todos }),
      first.taskNote({ file: "research", text: NOTE }),
      first.taskList({ action: "advance", id: 1 }),
      ASK,
    );

  const resume = second.taskList({ action: "resume", workspace_slug: "importer" });
  const session = (await codex.connect(project)).open();
  const requests = await session.prompt("Finish it.", resume, codex.shell("touch fix"), codex.shell("test -f fix"));
  for (const part of [RULE, NOTE, "Current step: #2 Parse numbers"]) expect(requests[0]?.text).toContain(part);
  expect(requests[3]?.latest).toContain("Archived as importer");

  const archived = join(project.folder, ".taskkeel/archive/importer");
  expect(JSON.parse(readFile(archived, "00_task_state.json"))).toMatchObject({
    rules: [RULE],
    todos: [{}, { verified: true }],
  });
  expect(readFile(archived, "01_research.md")).toBe(`${NOTE}\n`);
});
