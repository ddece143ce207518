import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { writePackages } from "../../scripts/write-packages.js";
import { installedCommand } from "../support/installed.js";
import { freePort } from "../support/port.js";
import { run } from "../support/run.js";
import { readFile, readTree, writeFiles } from "../support/scratch.js";
import type { ModelRequest } from "../support/scripted-model.js";
import { CLAUDE, claude } from "./claude.js";
import { CODEX, codex } from "./codex.js";
import { GEMINI, gemini } from "./gemini.js";
import { OPENCODE, opencode } from "./opencode.js";
import { type HostDriver, newProject, ownTools, type Project } from "./project.js";

const RULE = "Never touch the billing tables";
const ASK = { text: "Shall I go on?" };
const START = {
  action: "start",
  workspace_slug: "importer",
  rules: [RULE],
  todos: [{ content: "Reproduce the loss", status: "in_progress" }],
};

interface Packaged {
  name: string;
  host: HostDriver;
  /** What the model calls the package's tools, before their names. */
  prefix: string;
  /** What docs/install.md tells a user to do. */
  install(project: Project, from: string): Promise<void>;
}

async function succeeds({ home, env }: Project, program: string, args: string[], input?: string) {
  const result = await run(program, args, { cwd: home, env, input });
  expect(result, result.stderr).toMatchObject({ code: 0 });
}

const PACKAGED: Packaged[] = [
  {
    name: "claude",
    host: claude,
    prefix: "mcp__plugin_taskkeel_taskkeel__",
    async install(project, from) {
      await succeeds(project, CLAUDE, ["plugin", "marketplace", "add", from]);
      await succeeds(project, CLAUDE, ["plugin", "install", "taskkeel@taskkeel"]);
      const settings = JSON.parse(readFile(project.home, ".claude/settings.json"));
      settings.permissions = { allow: [...(settings.permissions?.allow ?? []), "mcp__plugin_taskkeel_taskkeel"] };
      writeFiles(project.home, { ".claude/settings.json": JSON.stringify(settings) });
    },
  },
  {
    name: "codex",
    host: codex,
    prefix: codex.prefix,
    async install(project, from) {
      // Plugins are on by default, and the driver has switched them off.
      const config = readFile(project.home, ".codex/config.toml").replace(" plugins = false,", "");
      writeFiles(project.home, { ".codex/config.toml": config });
      await succeeds(project, CODEX, ["plugin", "marketplace", "add", from]);
      await succeeds(project, CODEX, ["plugin", "add", "taskkeel@taskkeel"]);
    },
  },
  {
    name: "gemini",
    host: gemini,
    prefix: gemini.prefix,
    install: (project, from) => succeeds(project, GEMINI, ["extensions", "install", from, "--consent"], "y\n"),
  },
  {
    name: "opencode",
    host: opencode,
    prefix: opencode.prefix,
    async install(project, from) {
      const offline = { OPENCODE_DISABLE_MODELS_FETCH: "1", npm_config_offline: "true" };
      await succeeds({ ...project, env: { ...project.env, ...offline } }, OPENCODE, ["plugin", from, "--global"]);
      // The command ends in the middle of a download of OpenCode's own, and the next start would wait a minute for its lock.
      rmSync(join(project.home, ".local/state/opencode/locks"), { recursive: true, force: true });
    },
  },
];

let packages: string;

beforeAll(() => {
  packages = mkdtempSync(join(tmpdir(), "taskkeel packages-"));
  writePackages(resolve(installedCommand(), "../../taskkeel"), packages);
});
afterAll(() => rmSync(packages, { recursive: true }));

const freshProject = () => newProject(undefined, { skipInit: true });

const times = (text: string | undefined, words: string) => (text ?? "").split(words).length - 1;
const ourTools = (request: ModelRequest | undefined) =>
  request?.tools.filter((tool) => /task_(list|note|archive)$/.test(tool)).sort();
const threeTools = (prefix: string) => ["archive", "list", "note"].map((name) => `${prefix}task_${name}`);
/** In a git project, tasks are stored in the repository. */
const todosIn = (folder: string) =>
  Object.entries(readTree(join(folder, ".git")))
    .filter(([path]) => path.endsWith("00_task_state.json"))
    .map(([, text]) => JSON.parse(text).todos[0].content)
    .sort();

describe.each(PACKAGED)("the package for $host.name", ({ name, host, prefix, install }) => {
  async function installed(project: Project) {
    const { open } = await host.connect(project);
    await install(project, join(packages, name));
    return { ...project, open };
  }

  it("gives a new project the tools, the trail, the Plan gate, the brief and the mirror", async () => {
    const { folder, open, taskkeel } = await installed(await freshProject());
    const { taskList } = ownTools({ prefix });
    const edit = host.write(join(folder, "src/importer.ts"), "code");
    const editInPlanMode = async () => {
      await taskkeel("mode", "plan");
      return host.write(join(folder, "new.txt"), "new");
    };

    const requests = await open().prompt("Mend the importer.", edit, editInPlanMode, taskList(START), ASK);
    expect(ourTools(requests[0])).toEqual(threeTools(prefix));
    expect(requests[2]?.latest).toContain("not known to be read-only");
    expect(existsSync(join(folder, "new.txt"))).toBe(false);
    expect(requests[3]?.latest).toContain("Started importer");
    const { stdout: trail } = await taskkeel("trail");
    expect(trail).toContain("User: Mend the importer.");
    expect(trail).toContain("src/importer.ts");

    // The server has to know that this is another session, which Claude Code says only through the caller tag.
    const advance = taskList({ action: "advance", id: 1 });
    const other = await open().prompt("Something else.", advance, host.todo("Native step"), ASK);
    expect(times(other[0]?.text, "Open task: Reproduce the loss")).toBe(1);
    expect(other[0]?.text).not.toContain(RULE);
    expect(other[1]?.latest).toContain("This session has no task");
    expect(todosIn(folder)).toEqual(["Native step", "Reproduce the loss"]);
  });

  // Only Claude Code runs the package's server beside another, under a name of its own.
  const others = name === "claude" ? ["project", "global"] : ["project"];

  it.each(others)("leaves the hooks and the tools to a %s install", async (other) => {
    const project = await freshProject();
    // With a scope for the other install, whatever the package's hooks stored would lie apart.
    const scope = ["--scope", "near"];
    const init = await project.taskkeel("init", name, ...scope, ...(other === "global" ? ["--global"] : []));
    expect(init).toMatchObject({ code: 0 });
    const { open, taskkeel, folder } = await installed(project);
    await taskkeel("call", "task_list", JSON.stringify(START), ...scope);
    const edit = host.write(join(folder, "src/importer.ts"), "code");

    const requests = await open().prompt("Mend the importer.", edit, ASK);
    expect(ourTools(requests[0])).toEqual(threeTools(host.prefix));
    expect(times(requests[0]?.text, RULE)).toBe(1);
    const { entries } = JSON.parse((await taskkeel("trail", "--json", ...scope)).stdout);
    expect(entries).toMatchObject([
      { text: "Mend the importer." },
      { kind: "edit" },
      { kind: "reply", text: ASK.text },
    ]);
    const trails = Object.keys(readTree(join(folder, ".git"))).filter((path) =>
      /session\/[^/]+\/log\.jsonl$/.test(path),
    );
    expect(trails).toEqual([expect.stringContaining("scopes/near/")]);
  });
});

it("carries the PostgreSQL driver", async () => {
  const { folder, env } = await freshProject();
  const TASKKEEL_DATABASE_URL = `postgres://user@127.0.0.1:${await freePort()}/tasks`;
  const { stderr } = await run(process.execPath, [join(packages, "gemini/taskkeel.cjs"), "status"], {
    cwd: folder,
    env: { ...env, TASKKEEL_DATABASE_URL },
  });
  expect(stderr).toContain("ECONNREFUSED");
});
