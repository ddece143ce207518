import { appendFileSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join, resolve } from "node:path";
import { beforeAll, it } from "vitest";
import { HOSTS } from "../../src/hosts/registry.js";
import { fromJsonLines, toJsonLines } from "../../src/schema/json.js";
import { shell, startAstrBot } from "../astrbot/astrbot.js";
import { DRIVERS } from "../hosts/drivers.js";
import { type HostDriver, newProject, ownTools, type Session } from "../hosts/project.js";
import { installedCommand } from "../support/installed.js";
import { scratch } from "../support/scratch.js";
import { call } from "../support/scripted-model.js";
import { engineSettings, HOME, type Line, type Phase, PROMPT, RULE, recordingFile } from "./recording.js";

// `npm run record` runs each real host through one story, with a scripted model, and saves what it sent to Taskkeel.

const ASK = { text: "Shall I go on?" };
/** Longer strings are the host's own prompts, of which a hook reads no more than the start. */
const MAX_STRING = 160;
/** Gemini CLI puts its summary at the end of such a prompt. */
const SUMMARY = /<state_snapshot>/;
/** Kinds of transcript lines that hold only those prompts, or repeat what the payloads say. */
const PROMPT_LINES =
  /^(attachment|api-request|world_state|compacted|session_meta|system\.|hook\.|tool\.|permission\.|model\.|assistant\.turn)/;

interface Stage {
  driver: Omit<HostDriver, "name" | "connect" | "todo"> & Partial<HostDriver>;
  home: string;
  folder: string;
  open(): Session;
  setMode(mode: string): Promise<unknown>;
}

async function play({ driver, home, folder, open, setMode }: Stage) {
  const begin = (phase: Phase) => appendFileSync(join(home, "tapped.jsonl"), toJsonLines([{ phase }]));
  const session = open();
  const check = `test -f '${folder}/done.txt'`;
  const todos = [
    { content: "Reproduce the loss", status: "in_progress", check },
    { content: "Parse numbers", status: "pending" },
  ];
  const start = ownTools(driver).taskList({ action: "start", workspace_slug: "importer", rules: [RULE], todos });
  const write = (name: string) => driver.write(join(folder, name), "yes");

  begin("work");
  await session.prompt(PROMPT, start, driver.shell(check), write("done.txt"), driver.shell(check), { text: "Enough." });
  begin("plan");
  await setMode("plan");
  await session.prompt("Plan it.", write("denied.txt"), driver.shell("ls"), ASK);
  begin("compaction");
  await setMode("build");
  await session.prompt(`Read this: ${"filler ".repeat(3000)}`, ASK);
  await session.prompt("Go on.", { ...driver.shell("true"), inputTokens: driver.compactsAt + 2000 }, ASK);
  // A host whose brief comes soon after a compaction needs one more event.
  await session.prompt("And on.", ASK);
  begin("todos");
  if (driver.todo) await open().prompt("Something else.", driver.todo("Native step"), ASK);
}

async function codingAgent(driver: HostDriver): Promise<Stage> {
  const project = await newProject();
  return { ...project, ...(await driver.connect(project)), driver, setMode: (mode) => project.taskkeel("mode", mode) };
}

async function astrBot(): Promise<Stage> {
  const folder = scratch();
  const { home, say, taskkeel } = await startAstrBot({ settings: engineSettings(folder) });
  const write = (path: string, content: string) => call("astrbot_file_write_tool", { path, content });
  return {
    driver: { prefix: "", shell, write, compactsAt: 41_000 },
    home,
    folder,
    open: () => ({ prompt: async (...turn) => (await say("boss", ...turn)).requests }),
    setMode: (mode) => taskkeel("mode", mode, "--root", join(folder, ".taskkeel")),
  };
}

/** Each transcript is kept once, as the lines that came before each payload, and nothing names this machine. */
function tidied({ home, folder }: Stage): Line[] {
  const places = [
    [folder, `${HOME}/my project`],
    [home, HOME],
    [process.cwd(), "/opt/hosts"],
    [process.env.E2E_INSTALLS, "/opt/taskkeel"],
    [dirname(process.execPath), "/opt/node"],
    [hostname(), "localhost"],
  ];
  const scrub = (text: string) =>
    places.reduce(
      (all, [from = "", to = ""]) =>
        all.replaceAll(from, to).replaceAll(from.replace(/\W/g, "-"), to.replace(/\W/g, "-")),
      text,
    );
  const shorten = (key: string, value: unknown) =>
    typeof value === "string" && !/path|input|arguments/.test(key)
      ? value.slice(0, MAX_STRING) + (SUMMARY.exec(value.slice(MAX_STRING))?.[0] ?? "")
      : value;
  const seen = new Map<string, number>();

  return fromJsonLines(Buffer.from(scrub(readFileSync(join(home, "tapped.jsonl"), "utf8")))).map((tapped) => {
    const { transcript: path, text, ...line } = tapped as { transcript: string; text?: string };
    const all = fromJsonLines(Buffer.from(text ?? "")).filter(({ type }) => !PROMPT_LINES.test(String(type)));
    const lines = all.slice(seen.get(path) ?? 0);
    seen.set(path, (seen.get(path) ?? 0) + lines.length);
    return JSON.parse(JSON.stringify({ ...line, ...(lines.length > 0 && { appended: { path, lines } }) }, shorten));
  });
}

beforeAll(() => {
  const dist = dirname(realpathSync(installedCommand()));
  const tap = `require(${JSON.stringify(resolve("test/conformance/tap.cjs"))})`;
  const edits = {
    "taskkeel.cjs": (code: string) => code.replace("\n", `\n${tap}.tapProcess();`),
    "astrbot.cjs": (code: string) => `${tap}.tapProcess();${code}`,
    "opencode.cjs": (code: string) => `${code}\nmodule.exports = { plugin: ${tap}.tapPlugin(exports.plugin) };`,
    "pi.cjs": (code: string) => `${code}\nmodule.exports = { extension: ${tap}.tapExtension(exports.extension) };`,
  };
  const originals = Object.entries(edits).map(([name, edit]) => {
    const code = readFileSync(join(dist, name), "utf8");
    writeFileSync(join(dist, name), edit(code));
    return [name, code] as const;
  });
  return () => {
    for (const [name, code] of originals) writeFileSync(join(dist, name), code);
  };
});

it.each(HOSTS)("records $name", async ({ name, title }) => {
  const driver = DRIVERS.find((each) => each.name === title);
  const stage = await (driver ? codingAgent(driver) : astrBot());
  await play(stage);
  writeFileSync(recordingFile(name), toJsonLines(tidied(stage)));
});
