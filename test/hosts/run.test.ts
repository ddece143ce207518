import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { HOSTS } from "../../src/hosts/registry.js";
import { shellWord } from "../../src/text/shell-word.js";
import { installedCommand } from "../support/installed.js";
import { run } from "../support/run.js";
import { planOf } from "../support/runner.js";
import { readFile, writeFiles } from "../support/scratch.js";
import type { Step } from "../support/scripted-model.js";
import { claude } from "./claude.js";
import { codex } from "./codex.js";
import { DRIVERS } from "./drivers.js";
import { gemini } from "./gemini.js";
import { type HostDriver, newProject, ownTools } from "./project.js";

const DONE = { text: "Done, and every test passes." };
const refusal = (status: number, headers = {}): Step => ({
  fail: { status, message: "The scripted model refuses", headers: { "retry-after": "0", ...headers } },
});

/** A committed plan in a project that the real host is connected to. */
async function planFor(driver: HostDriver, plan: string, files = {}) {
  const host = HOSTS.find(({ title }) => title === driver.name) ?? expect.unreachable();
  const project = await newProject();
  const { model, env } = await driver.connect(project);
  const launcher = join(project.home, "bin", host.name);
  mkdirSync(join(project.home, "bin"), { recursive: true });
  rmSync(launcher, { force: true });
  writeFileSync(launcher, `#!/bin/sh\nexec ${driver.program().map(shellWord).join(" ")} "$@"\n`, { mode: 0o755 });
  writeFiles(project.home, { ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n" });
  writeFiles(project.folder, { ...files, "PLAN.md": plan });
  const options = { cwd: project.folder, env };
  await run("sh", ["-c", "git add --all && git commit --quiet --message Plan"], options);

  const permission = (await host.headless?.())?.permissionHint?.split(" ") ?? [];
  /** The path of a file in the copy of the only job. */
  const inCopy = (file: string) => {
    const below = (folder: string) => join(folder, readdirSync(folder)[0] ?? "");
    return join(below(below(below(join(project.home, ".local/state/taskkeel/copies")))), file);
  };
  return {
    ...project,
    model,
    inCopy,
    sh: async (command: string) => (await run("sh", ["-c", command], options)).stdout,
    /** The turns of an agent that makes a file. */
    makes: (file: string, content = "made"): Step[] => [() => driver.write(inCopy(file), content), DONE],
    async run(flags: string[], agentArgs = permission, extraEnv = {}) {
      const args = ["run", "PLAN.md", "--agent", host.name, "--yes", "--json", ...flags, "--", ...agentArgs];
      const { code, stdout } = await run(installedCommand(), args, { ...options, env: { ...env, ...extraEnv } });
      const events = stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
      return { ...events.at(-1), code, of: (type: string) => events.filter((event) => event.type === type) };
    },
  };
}

it.each([claude, codex])(
  "$name works through ten steps with a lie, a failure and a dead end",
  { timeout: 300_000 },
  async (driver) => {
    const after = (n: number, earlier: string) => ` (depends on ${earlier}) (check: \`test -f ${n}.txt\`)`;
    const project = await planFor(
      driver,
      planOf(10, { 4: " (check: `diff 4.txt 1.txt`)", 7: after(7, "T006"), 9: after(9, "T007") }),
    );
    const { makes, model } = project;
    const { taskList, taskNote } = ownTools(driver);
    model.scripts.main.push(
      taskNote({ file: "research", text: "Two piles are rotten" }),
      ...makes("1.txt"),
      ...[taskList({ action: "advance" }), DONE, ...makes("2.txt")], // The lie, and then the work.
      ...makes("3.txt"),
      ...[...makes("wrong.txt"), ...makes("4.txt")],
      ...makes("5.txt"),
      ...[...makes("half.txt"), { text: "There is no crane." }],
      ...makes("8.txt"),
      ...makes("10.txt"),
    );
    const ended = await project.run(["--attempts", "2", "--commit"]);

    expect(ended).toMatchObject({
      code: 1,
      steps: { verified: [1, 2, 3, 4, 5, 8, 10], claimed: [], failing: [], blocked: [6], not_started: [7, 9] },
    });
    expect(model.scripts.main).toEqual([]);
    expect(ended.of("attempt_failed").map(({ step }) => step.id)).toEqual([2, 4, 6, 6]);
    expect(ended.report).toMatch(/7 of 10 steps.*T006.*blocked.*There is no crane.*T007.*pending.*T009.*pending/s);
    const sent = model.requests.map(({ latest }) => latest).join("\n");
    const told = ["records each step itself", "diff: 4.txt: No such file", "research file:\nTwo piles are rotten"];
    expect(told.filter((text) => !sent.includes(text))).toEqual([]);
    expect(readFile(project.folder, "PLAN.md").match(/\[.\]/g)?.join("")).toBe("[x][x][x][x][x][ ][ ][x][ ][x]");
    expect((await project.taskkeel("doctor")).stdout).not.toContain("fault");
  },
);

it.each([claude, codex])(
  "$name: each step reads as what happened, beside a person at work",
  { timeout: 400_000 },
  async (driver) => {
    const testOf = (name: string, body: string) =>
      `require("node:test")("${name}", () => require("node:assert").ok(${body}));`;
    const project = await planFor(driver, planOf(6).replace(/ \(check: .*\)/g, ""), {
      "piles.js": "exports.count = 2;\n",
      "piles.test.js": testOf("piles", 'require("./piles").count === 2'),
      "notes.md": "first\n",
    });
    const person =
      (command: string): Step =>
      async () => {
        await project.sh(command);
        return DONE;
      };
    const write =
      (file: string, text: string): Step =>
      () =>
        driver.write(project.inCopy(file), text);
    project.model.scripts.main.push(
      { text: "CANNOT, because there is no crane." },
      ...[
        write("empty.test.js", testOf("empty", "true")),
        person("echo second >>notes.md; echo draft >draft.md; echo KEY=1 >.env"),
      ],
      { text: "I had a look around." },
      ...[
        driver.shell("echo 'exports.count = 3;' >piles.js; rm piles.test.js"),
        person("echo mine >mine.md; git add mine.md; git commit -qm Mine"),
      ],
      ...[
        write("deck.js", "exports.wood = 'oak';"),
        write("deck.test.js", testOf("deck", 'require("./deck").wood')),
        person("git add draft.md"),
      ],
    );
    // The host's own retries meet the outage too. It is over once the run has started the agent again.
    const logs = join(project.folder, ".git/taskkeel/state/runs");
    const hasWaited = () =>
      readdirSync(logs, { recursive: true, encoding: "utf8" }).some(
        (name) => name.endsWith(".jsonl") && readFile(logs, name).includes('"rate_limited"'),
      );
    const outage: Step = () => {
      project.model.scripts.main.unshift(hasWaited() ? DONE : outage);
      return hasWaited() ? driver.write(project.inCopy("rail.js"), "") : refusal(500);
    };
    project.model.scripts.main.push(outage);
    const permission = driver === claude ? ["--permission-mode", "acceptEdits", "--allowedTools", "Bash"] : undefined;
    const ended = await project.run(["--check", "node --test", "--attempts", "1", "--commit"], permission, {
      CLAUDE_CODE_MAX_RETRIES: "0",
    });

    expect(ended).toMatchObject({
      code: 1,
      steps: { verified: [5], passing: [2, 6], claimed: [], blocked: [1, 3, 4] },
    });
    expect(ended.of("attempt_failed").map(({ reason }) => reason)).toEqual(
      ["could not do it", "changed nothing", "tests were deleted"].map((text) => expect.stringContaining(text)),
    );
    expect(ended.of("rate_limited")).toMatchObject([{ step: { id: 6 } }]);
    expect(project.model.requests.at(-1)?.text).toContain("there is no crane");
    expect(readFile(project.folder, "PLAN.md").match(/\[.\]/g)?.join("")).toBe("[ ][x][ ][ ][x][x]");
    expect((await project.sh("git log -4 --reverse --name-only --format=%s")).split(/\n+/)).toEqual([
      ...["Make part 2", "PLAN.md", "empty.test.js", "Mine", "mine.md"],
      ...["Make part 5", "PLAN.md", "deck.js", "deck.test.js", "Make part 6", "PLAN.md", "rail.js", ""],
    ]);
    expect(await project.sh("git status --porcelain")).toBe("A  draft.md\n M notes.md\n?? .env\n");
    expect(await project.sh("cat notes.md draft.md .env piles.js")).toBe(
      "first\nsecond\ndraft\nKEY=1\nexports.count = 2;\n",
    );
  },
);

it("has Gemini CLI trust a copy exactly if it trusts the project", { timeout: 180_000 }, async () => {
  const project = await planFor(gemini, planOf(1));
  const trust = (rules: object) => writeFiles(project.home, { ".gemini/trustedFolders.json": JSON.stringify(rules) });
  trust({ [project.home]: "TRUST_FOLDER", [project.folder]: "DO_NOT_TRUST" });
  expect(await project.run([])).toMatchObject({ code: 2, steps: { not_started: [1] } });
  trust({ [project.folder]: "TRUST_FOLDER" });
  project.model.scripts.main.push(...project.makes("1.txt"));
  expect(await project.run([])).toMatchObject({ code: 0, steps: { verified: [1] } });
});

it.each(DRIVERS)("$name does a step, and stops the run when its login fails", { timeout: 180_000 }, async (driver) => {
  const project = await planFor(driver, planOf(2));
  project.model.scripts.main.push(...project.makes("1.txt"), ...Array<Step>(20).fill(refusal(401)));
  const ended = await project.run(["--attempts", "1"]);
  expect(ended).toMatchObject({ code: 2, stopped: { reason: "login" }, steps: { verified: [1], not_started: [2] } });
  expect(readFile(ended.of("run_started")[0].logs, "step-1-attempt-1.log")).toMatch(
    /== Agent.*1\.txt.*every test passes/s,
  );
});

it("waits until Claude Code's usage limit ends, and stops at the cost that it reports", async () => {
  const project = await planFor(claude, planOf(3));
  let endsAt = 0;
  const limit: Step = () => {
    endsAt = Math.ceil(Date.now() / 1000) + 4;
    const unified = "anthropic-ratelimit-unified";
    return refusal(429, {
      "x-should-retry": "false",
      [`${unified}-status`]: "rejected",
      [`${unified}-reset`]: `${endsAt}`,
      [`${unified}-representative-claim`]: "five_hour",
    });
  };
  project.model.scripts.main.push(
    limit,
    ...project.makes("1.txt"),
    () => ({ ...claude.write(project.inCopy("half.txt"), ""), inputTokens: 90_000 }),
    DONE,
  );
  const subscriber = { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: "dummy" };
  const ended = await project.run(["--attempts", "1", "--max-cost", "0.08"], undefined, subscriber);
  expect(ended).toMatchObject({ code: 1, stopped: { reason: "cost" }, steps: { verified: [1], not_started: [2, 3] } });
  expect(ended.of("rate_limited")).toHaveLength(1);
  expect(Date.parse(ended.of("rate_limited")[0].until)).toBeGreaterThanOrEqual(endsAt * 1000);
});

it("counts no attempt for Claude Code's 500, and keeps the cost of one that runs out of time", async () => {
  const project = await planFor(claude, planOf(1));
  project.model.scripts.main.push(refusal(500), claude.shell("tail -f /dev/null"));
  const flags = ["--attempts", "1", "--step-timeout", "15s"];
  const ended = await project.run(flags, ["--allowedTools", "Bash"], { CLAUDE_CODE_MAX_RETRIES: "0" });
  expect(ended.of("rate_limited")).not.toEqual([]);
  expect(ended.of("attempt_failed")).toMatchObject([{ reason: expect.stringContaining("did not end") }]);
  expect(ended.cost_usd).toBeGreaterThan(0);
});

it("gives Claude Code no permission of its own accord, and says so", async () => {
  const project = await planFor(claude, planOf(2));
  project.model.scripts.main.push(...project.makes("1.txt"));
  expect(await project.run(["--attempts", "1"], [])).toMatchObject({
    code: 2,
    stopped: { reason: "permission" },
    steps: { not_started: [1, 2] },
  });
  expect(await project.run([], ["--no-such-flag"])).toMatchObject({
    code: 2,
    stopped: { reason: "no_agent", detail: expect.stringContaining("--no-such-flag") },
  });
});

it("has two Claude Codes work side by side, and their notes reach the task", async () => {
  const project = await planFor(claude, planOf(3, { 3: " (depends on T001, T002) (check: `test -f 3.txt`)" }));
  const { model } = project;
  const turnsTaken = new Map<string, number>();
  // The agents' requests come in any order, so each is answered by the step that it names.
  const answer: Step = () => {
    const { text = "" } = model.requests.at(-1) ?? {};
    const step = /and no other: #(\d)/.exec(text)?.[1] ?? "";
    const turn = turnsTaken.get(step) ?? 0;
    turnsTaken.set(step, turn + 1);
    const note = ownTools(claude).taskNote({ file: "research", text: `Pile ${step} is rotten` });
    return [note, claude.write(`${step}.txt`, "made")][turn] ?? DONE;
  };
  model.scripts.main.push(...Array<Step>(9).fill(answer));
  const ended = await project.run(["--jobs", "2", "--attempts", "1", "--commit"]);
  expect(ended).toMatchObject({ code: 0, steps: { verified: [1, 2, 3] } });
  for (const step of [1, 2]) expect(model.requests.at(-1)?.text).toContain(`Pile ${step} is rotten`);
});
