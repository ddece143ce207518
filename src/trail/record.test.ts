import { statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readTree, scratch } from "../../test/support/scratch.js";
import { step, supervised } from "../../test/support/supervised.js";
import { testWorkspace } from "../../test/support/workspace.js";
import { LOG_STEP_BYTES } from "../session/rules/log.js";
import { trailSlug } from "./rules/entry.js";

const SLUG = trailSlug("s");
const FILE = "state/session/s/log.jsonl";
const recording = (config = "", todos?: unknown[]) => supervised(todos, `trail: true\n${config}`);

describe("after a compaction", () => {
  it("gives back the request, the files and the failure, though no tool was called", async () => {
    const agent = await recording();
    const said = [
      await agent.prompt("Mend the importer. Never touch billing."),
      await agent.edit("src/importer.ts"),
      await agent.edit("src/lost.ts", "failure"),
      await agent.look(),
      await agent.run("ls"),
      await agent.run("npm test", "failure", "\u001b[31m1 failed\u001b[0m\r\n"),
      await agent.event("model_replied", { text: "One fails. Shall I skip it?" }),
      await agent.prompt("no"),
    ];
    expect(said).toEqual(said.map(() => ({})));
    const brief = await agent.restored();
    expect(brief.split("\n").slice(1)).toEqual([
      "- User: Mend the importer. Never touch billing.",
      "- Ran `npm test`: failed",
      "  > 1 failed",
      "- Agent: One fails. Shall I skip it?",
      "- User: no",
      "Files edited: src/importer.ts",
    ]);
    expect([await agent.restored(), await agent.restored("resume")]).toEqual([brief, brief]);
  });

  it("shares one budget with the task, and keeps the two ends of the conversation", async () => {
    const agent = await recording("brief_max_chars: 1200", [step("Parse", undefined, "in_progress")]);
    await agent.list("update", { rules: ["Stay ashore"] });
    await agent.note({ file: "note", text: "A finding. ".repeat(10) });
    await agent.prompt("First words");
    expect(await agent.restored()).toMatch(/Parse.*Stay ashore.*A finding.*First words$/s);

    for (let n = 0; n < 30; n++) await agent.prompt(`Message number ${n}, which says little.`);
    await agent.setMode("plan");
    const brief = await agent.restored();
    expect(brief).toMatch(/Parse.*Stay ashore.*A finding.*First words.*number 29.*an excerpt.*Plan mode is on/s);
    expect(brief.length).toBeLessThanOrEqual(1200);
  });

  it("joins a brief that goes with each request only once the history has lost its start", async () => {
    const agent = await recording();
    await agent.prompt("First words");
    const brief = async (first_message?: string) =>
      (await agent.event("model_requested", { brief: true, first_message })).brief;
    expect([await brief(), await brief("First words")]).toEqual([undefined, undefined]);
    expect(await brief("A summary")).toContain("First words");
    await agent.restored();
    expect(await brief()).toContain("First words");
  });

  it("records a subagent's work but not its prompt, and shows it no trail", async () => {
    const agent = await recording();
    const helper = agent.agent({ session: "s", subagent: true });
    await agent.prompt("First words");
    await helper.prompt("Written by a model");
    await helper.edit("src/helped.ts");
    await agent.prompt("[Taskkeel] Still in progress: #1");
    expect([await helper.restored("startup"), await helper.restored()]).toEqual(["", ""]);
    expect((await agent.restored()).split("\n").slice(1)).toEqual([
      "- User: First words",
      "Files edited: src/helped.ts",
    ]);
  });

  it("reads past a torn line, a byte order mark and a line edited by hand", async () => {
    const agent = await recording();
    await agent.prompt("First words");
    agent.write(FILE, `\ufeff${agent.read(FILE).trim()}\r\n\n{"kind":"message","text":7}\n{"at":"20`);
    await agent.prompt("Last words");
    expect((await agent.restored()).split("\n").slice(1)).toEqual(["- User: First words", "- User: Last words"]);
  });
});

describe("another conversation", () => {
  it.each(["startup", "clear", "resume", "unannounced"])("hears of the last work, once, on %s", async (source) => {
    const agent = await recording();
    await agent.prompt("Private words");
    const other = agent.agent({ session: "other" });
    const said = [
      source !== "unannounced" && (await other.restored(source)),
      (await other.prompt("Hello")).context,
      (await other.prompt("Again")).context,
    ];
    expect(said.filter(Boolean)).toEqual([
      expect.stringMatching(
        new RegExp(`^.Taskkeel. The last work here was at 2026-03-14 12:00.*Private words.*"${SLUG}".$`, "s"),
      ),
    ]);
    expect(await other.archive("read", { slug: SLUG })).toMatchObject({ text: "2026-03-14 12:00 User: Private words" });
  });

  it("gets a task's part of the trail when it takes the task up", async () => {
    const agent = await recording();
    await agent.prompt("Mend the importer");
    await agent.list("start", { workspace_slug: "a", todos: ["Parse"] });
    const other = agent.agent({ session: "other" });
    expect(await other.restored("startup")).not.toContain("User: Mend the importer");
    expect(await other.list("resume", { workspace_slug: "a" })).toMatchObject({
      text: expect.stringContaining("- User: Mend the importer"),
    });

    await other.prompt("Billing is fine now");
    for (const each of [agent, other]) expect(await each.restored()).toMatch(/Mend the importer.*Billing is fine now/s);
    await other.list("complete");
    expect(await agent.restored()).toMatch(/Mend the importer\nThe task a has been archived\.$/);
  });
});

describe("the suggestion to start a task", () => {
  const editAll = async (agent: Pick<Awaited<ReturnType<typeof recording>>, "edit">) => {
    const said = [];
    for (const name of "aabcdefg") said.push((await agent.edit(`${name}.ts`)).context ? "!" : ".");
    return said.join("");
  };

  it("comes once, with the third file", async () => {
    const agent = await recording();
    expect(await editAll(agent)).toBe("...!....");
    await agent.restored();
    expect(await editAll(agent)).toBe("........");
  });

  it("does not come while a task is open, nor to a subagent", async () => {
    expect(await editAll(await recording("", ["Parse"]))).toBe("........");
    expect(await editAll((await recording()).agent({ session: "s", subagent: true }))).toBe("........");
  });
});

describe("privacy", () => {
  const prompt = { type: "prompt_submitted", session: "s", text: "Private words" } as const;
  const stored = (root: string) => Object.values(readTree(root)).join();

  it.each([
    ["", true, false],
    ["trail: true", true, true],
    ["trail: false", false, false],
    ["Trail: OFF", false, false],
    ["trail: flase", false, false],
    ["language: [\ntrail: false", false, false],
  ])("with the config %j records a coding agent: %s, and any other: %s", async (config, ...expected) => {
    const recorded = [];
    for (const trailByDefault of [true, false]) {
      const { service, root } = testWorkspace({ "config.yaml": config });
      await service.handle(prompt, { trailByDefault });
      recorded.push(stored(root).includes("Private words"));
    }
    expect(recorded).toEqual(expected);
  });

  it("shows nothing old once it is switched off, and creates nothing for a call that leaves no trail", async () => {
    const agent = await recording();
    await agent.run("ls");
    expect(Object.keys(readTree(agent.root))).toEqual(["config.yaml"]);
    await agent.prompt("Private words");
    agent.write("config.yaml", "trail: false");
    expect([await agent.restored(), await agent.restored("startup")]).toEqual(["", ""]);
  });

  it("masks a secret wherever it comes, even across a cut", async () => {
    const agent = await recording();
    const label = "**Password:** `hunter2-hunter2`";
    await agent.prompt(`Log in. ${label}`);
    for (const before of [11_975, 14_980, 30_000])
      await agent.prompt(`${before} ${"x ".repeat(before / 2)}${label} ${"y ".repeat(1990)}`);
    await agent.event("model_replied", { text: `Shall I use ${label}?` });
    await agent.run("DB_PASSWORD=hunter2-hunter2 npm test", "failure", `${label}\n${"z".repeat(1480)}`);
    await agent.run(`git commit -qm '${label}'`);
    await agent.finished({ name: "Ask", kind: "meta" }, "success", { answers: [{ question: label, answer: label }] });
    expect((await agent.trail()).map(({ kind }) => kind)).toEqual([
      ...Array(4).fill("message"),
      "reply",
      "run",
      "commit",
      "message",
    ]);
    expect(stored(agent.root)).not.toMatch(/hunter|ter2/);
  });

  it("masks the answer to a question for a secret", async () => {
    const agent = await recording();
    await agent.prompt("Deploy it");
    await agent.event("model_replied", { text: "What is the sudo password?" });
    await agent.prompt("swordfish");
    const answers = [
      { question: "What is the API key?", answer: "It is hunter22, thanks" },
      { question: "Which password hash?", answer: "argon2id" },
    ];
    await agent.finished({ name: "Ask", kind: "meta" }, "success", { answers });
    const texts = (await agent.trail()).map((entry) => "text" in entry && entry.text);
    expect(texts).toEqual(["Deploy it", "What is the sudo password?", "***", "It is *** thanks", "argon2id"]);
  });

  it.skipIf(process.platform === "win32")("keeps every file with the user's words for their owner", async () => {
    const agent = await recording();
    await agent.prompt("Private words");
    await agent.event("model_replied", { text: "Private words?" });
    await agent.list("start", { todos: ["[x] Parse"] });
    await agent.archive("search", { keyword: "private" });
    const holders = Object.entries(readTree(agent.root)).filter(([, content]) => /words/i.test(content));
    expect(holders.map(([path]) => (statSync(join(agent.root, path)).mode & 0o777).toString(8))).toEqual(
      Array(5).fill("600"),
    );
  });
});

describe("cost", () => {
  it("stores the two ends of a 5 MB paste", async () => {
    const agent = await recording();
    await agent.prompt(`Read this: ${"a line of log\n".repeat(400_000)}What now?`);
    expect(agent.read(FILE)).toMatch(/Read this.*….*What now\?/);
    expect(agent.read(FILE).length).toBeLessThan(20_000);
  });

  it("records a repeat once, and never lets a trail outgrow its limit", async () => {
    const agent = await recording();
    for (const _ of "12") await agent.prompt("First words");
    for (const name of "abab") await agent.edit(`${name}.ts`);
    expect(await agent.trail()).toHaveLength(3);
    for (let n = 0; n < 80; n++) await agent.prompt(`Paste ${n} ${"word ".repeat(3000)}`);
    expect(statSync(join(agent.root, FILE)).size).toBeLessThan(LOG_STEP_BYTES);
    expect(await agent.restored()).toMatch(/First words.*Paste 79.*a\.ts, b\.ts/s);
  });
});

it("records a file that a shell command wrote, if it is there", async () => {
  const agent = await recording();
  const cwd = scratch({ "src/a.ts": "", "out.log": "" });
  await agent.finished({ name: "Bash", kind: "shell", cwd, command: "sed -i s/a/b/ src/a.ts src/gone.ts > out.log" });
  expect(await agent.restored()).toMatch(/Files edited: src\/a\.ts$/);
});

it("tells apart files whose names a short hash would confuse", async () => {
  const agent = await recording();
  for (const name of ["Aa.ts", "BB.ts"]) await agent.edit(name);
  expect(await agent.restored()).toMatch(/Aa\.ts, BB\.ts$/m);
});

it("follows a line's cd to the file that it edited", async () => {
  const agent = await recording();
  const cwd = scratch({ "README.md": "", "api/README.md": "", "api/db/a.py": "" });
  const command = "cd api && sed -i s/a/b/ README.md && cd db && echo >> a.py";
  await agent.finished({ name: "Bash", kind: "shell", cwd, command });
  expect(await agent.restored()).toMatch(/Files edited: api\/\{README\.md, db\/a\.py\}$/);
});
