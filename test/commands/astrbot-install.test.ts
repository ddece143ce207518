import { existsSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { load } from "js-yaml";
import { expect, it } from "vitest";
import { ASTRBOT_MESSAGES } from "../../src/hosts/astrbot/messages.js";
import { freePort } from "../support/port.js";
import { run, taskkeel } from "../support/run.js";
import { readFile, readTree, scratch } from "../support/scratch.js";

const PLUGIN = "data/plugins/astrbot_plugin_taskkeel";

function astrBot(files: Record<string, string> = {}) {
  const home = scratch({ "data/cmd_config.json": "{}", ...files });
  const env = { HOME: home, USERPROFILE: home, LANG: "en_US.UTF-8" };
  return { home, cli: (...args: string[]) => taskkeel([...args, "--dir", home], { cwd: home, env }) };
}

it("installs a folder that runs wherever it is mounted, and removes only that", async () => {
  const { home, cli } = astrBot({ "data/plugin_data/astrbot_plugin_taskkeel/config.yaml": "language: en" });
  const before = readTree(home);
  await cli("init", "astrbot", "--dry-run");
  expect(readTree(home)).toEqual(before);

  expect(await cli("init", "astrbot")).toMatchObject({ code: 0, stderr: "" });
  expect(await cli("init", "astrbot")).toMatchObject({ code: 0, stdout: expect.stringContaining("update") });
  expect(await cli("doctor")).toMatchObject({ code: 0, stdout: expect.stringContaining("apart for each chat") });
  const { version } = JSON.parse(readFile("package.json"));
  expect(readFile(home, PLUGIN, "metadata.yaml")).toContain(`version: ${version}\n`);

  const mounted = join(scratch(), "plugin");
  renameSync(join(home, PLUGIN), mounted);
  const { stdout } = await run(process.execPath, [join(mounted, "runtime/dist/astrbot.cjs"), scratch()]);
  expect(JSON.parse(stdout).tools).toHaveLength(3);
  const env = { TASKKEEL_DATABASE_URL: `postgres://taskkeel@127.0.0.1:${await freePort()}/app` };
  const connecting = await run(process.execPath, [join(mounted, "runtime/dist/astrbot.cjs"), scratch()], { env });
  expect(connecting.stderr).toContain("ECONNREFUSED");
  renameSync(mounted, join(home, PLUGIN));

  await cli("uninstall", "astrbot");
  expect(readTree(home)).toEqual(before);
  expect(await cli("doctor")).toMatchObject({ code: 1, stdout: expect.stringContaining("not installed") });
});

it("builds one small zip for every system, with what the market asks for", async () => {
  const build = (repo: string) => run(process.execPath, ["--import=tsx", "scripts/build-astrbot.ts", "--repo", repo]);
  expect((await build("git@example.com:pier")).stderr).toContain("https://github.com/owner/name");
  const repo = "https://github.com/owner/name";
  const zip = readFileSync((await build(repo)).stdout.trim());
  const files = unzipSync(zip);
  const textOf = (name: string) => Buffer.from(files[`astrbot_plugin_taskkeel/${name}`] ?? []).toString();

  expect(zip.length).toBeLessThan(5_000_000);
  expect(Object.keys(files).filter((name) => /\.(node|so|dll|dylib|bytecode|pyc)$/.test(name))).toEqual([]);
  expect(Object.keys(files)).toContain("astrbot_plugin_taskkeel/logo.png");
  const { version, engines } = JSON.parse(readFile("package.json"));
  expect(load(textOf("metadata.yaml"))).toMatchObject({
    name: "astrbot_plugin_taskkeel",
    author: "Taskkeel",
    desc: expect.any(String),
    version,
    repo,
  });
  expect(`>=${/OLDEST = \((\d+), (\d+)\)/.exec(textOf("client/node.py"))?.slice(1).join(".")}`).toBe(engines.node);
  expect(readFile("pyproject.toml")).toContain(`[tool.hatch.version]\npath = "package.json"`);
});

it("says what to do about the old plugin, and leaves it be", async () => {
  const { home, cli } = astrBot({ "data/plugins/renamed/metadata.yaml": "name: astrbot_plugin_irmia_task_scaffold" });
  const { stderr } = await cli("init", "astrbot");
  expect(stderr).toMatch(/renamed.*irmia_task_scaffold/);
  expect(stderr).toContain(ASTRBOT_MESSAGES.en.removeOld);
  expect((await cli("doctor")).code).toBe(1);
  expect(existsSync(join(home, "data/plugins/renamed"))).toBe(true);
});

it("refuses a folder that is not AstrBot's", async () => {
  const folder = scratch();
  expect((await taskkeel(["init", "astrbot", "--dir", folder])).stderr).toContain("no cmd_config.json");
  expect((await taskkeel(["init", "astrbot"])).stderr).toContain("--dir");
  expect(readTree(folder)).toEqual({});
});
