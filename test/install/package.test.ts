import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, lstatSync, readdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, it, onTestFinished } from "vitest";
import { installedCommand } from "../support/installed.js";
import { run } from "../support/run.js";
import { scratch, writeFiles } from "../support/scratch.js";

/** This Node, and those in the folders that OTHER_NODES lists. */
const NODES = [dirname(process.execPath), ...(process.env.OTHER_NODES?.split(delimiter) ?? [])];
const INSTALLS = ["from tarball", "from git"] as const;
const modulesOf = (command: string) => dirname(dirname(command));

describe.each(NODES.flatMap((node) => INSTALLS.map((install) => ({ node, install }))))(
  "$install, on $node",
  ({ node, install }) => {
    const command = installedCommand(install);
    const newUser = () => ({ cwd: scratch(), env: { HOME: scratch(), PATH: `${node}:/usr/bin:/bin` } });

    it("connects an agent, and doctor finds it sound", async () => {
      const user = newUser();
      writeFiles(user.env.HOME, { ".gemini/trustedFolders.json": JSON.stringify({ [user.cwd]: "TRUST_FOLDER" }) });
      for (const host of ["claude", "gemini", "opencode"])
        expect(await run(command, ["init", host], user)).toMatchObject({ code: 0, stderr: "" });
      expect(await run(command, ["doctor"], user)).toMatchObject({ code: 0, stdout: expect.not.stringContaining("!") });
    });

    it("keeps and finds a task over MCP", async () => {
      const client = new Client({ name: "test", version: "1" });
      await client.connect(new StdioClientTransport({ command, args: ["mcp"], ...newUser() }));
      onTestFinished(() => client.close());
      await client.callTool({ name: "task_list", arguments: { action: "start", todos: ["[x] 起锚"] } });
      const found = await client.callTool({ name: "task_archive", arguments: { action: "search", keyword: "锚" } });
      expect(found.content).toMatchObject([{ text: expect.stringContaining("1 task") }]);
    });

    it.each([
      ["serve", '"active":false'],
      ["demo", '"active":true'],
    ])("serves the dashboard with %s", async (name, state) => {
      const server = spawn(command, [name, "--port", "0", "--json"], newUser());
      onTestFinished(() => void server.kill());
      const { url } = JSON.parse(String(await once(server.stdout, "data")));
      const get = async (path: string) => (await fetch(new URL(path + new URL(url).search, url))).text();
      expect(await get("")).toContain("app.js");
      expect((await get("app.js")).length).toBeGreaterThan(10_000);
      await expect.poll(() => get("api/current"), { timeout: 30_000 }).toContain(state);
    });

    it.each(["import", "require"])("loads each subpath with %s", async (load) => {
      // The peers are optional, so this checkout lends its own, by links just above the install.
      const cwd = dirname(modulesOf(command));
      const program = `for (const path of ["", "/agent", "/ai-sdk", "/langchain", "/postgres"]) ${load}("taskkeel" + path)`;
      const { env } = newUser();
      expect(await run("node", ["--eval", program], { cwd, env })).toMatchObject({ code: 0, stderr: "" });
    });

    it("says how to install the AI SDK when an agent runs without it", async () => {
      const cwd = scratch();
      cpSync(modulesOf(command), join(cwd, "node_modules"), { recursive: true });
      const program = `new (require("taskkeel/agent").ReActAgent)({ name: "pilot", llm: "model" }).run("Go.")`;
      const { stderr } = await run("node", ["--eval", program], { cwd, env: newUser().env });
      expect(stderr).toContain("Run: npm install ai");
    });
  },
);

it("ships only what it needs, passes publint, and installs in 15 MiB", async () => {
  const modules = modulesOf(installedCommand());
  const filesIn = (folder: string) => readdirSync(folder, { recursive: true, encoding: "utf8" });
  const own = join(modules, "taskkeel");
  expect(readdirSync(own).sort()).toEqual([
    "LICENSE",
    "README.md",
    "README.zh-CN.md",
    "dist",
    "package.json",
    "plugins",
    "python",
  ]);
  expect(filesIn(own).filter((file) => /\.(test|contract|map|pyc)\b/.test(file))).toEqual([]);
  expect(await run("node_modules/.bin/publint", ["run", own, "--strict", "--pack", "false"])).toMatchObject({
    code: 0,
  });
  // The bytecode is what the other tests' Nodes have saved since the install.
  const bytes = filesIn(modules)
    .filter((file) => !/\.(bytecode|tmp)$/.test(file))
    .reduce((sum, file) => sum + lstatSync(join(modules, file)).blocks * 512, 0);
  expect(bytes / 2 ** 20).toBeLessThanOrEqual(15);
});

it("has types that are right for every way of resolving it, says are-the-types-wrong", async () => {
  const folder = process.env.E2E_INSTALLS ?? "";
  const tarball = join(folder, readdirSync(folder).find((name) => name.endsWith(".tgz")) ?? "");
  expect(await run("node_modules/.bin/attw", [tarball, "--no-definitely-typed"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("No problems found"),
  });
});

it("says what to do when npm is asked to install a git URL globally, and installs nothing", async () => {
  const prefix = scratch();
  const args = ["install", "--global", "--offline", "--prefix", prefix, `git+file://${process.cwd()}`];
  expect(await run("npm", args, { cwd: prefix })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Pack it first: npm install --global"),
  });
  expect(readdirSync(prefix, { recursive: true }).filter((file) => file.includes("taskkeel"))).toEqual([]);
});
