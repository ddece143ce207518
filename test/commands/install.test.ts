import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { CLI_MESSAGES } from "../../src/cli/messages/index.js";
import { freePort } from "../support/port.js";
import { project } from "../support/project.js";
import { CLI, run, taskkeel } from "../support/run.js";
import { readFile, readTree, scratch, writeFiles } from "../support/scratch.js";

const THEIR_HOOKS =
  '{\n  // Loud\n  "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "say done" }] }] }\n}\n';
const THEIRS = {
  ".codex/config.toml":
    '\ufeff# Ours\r\nmodel = "m" # keep\r\n\r\n[mcp_servers.db]\r\ncommand = """\r\n[mcp_servers.taskkeel]\r\n"""\r\n# The end',
  ".codex/hooks.json": THEIR_HOOKS,
  ".gemini/settings.json": THEIR_HOOKS.replace('"Stop"', '"disabled": [], "AfterAgent"'),
  ".opencode/plugins/theirs.js": "",
  "opencode.jsonc": "{} // Mine",
};

describe.each(["codex", "gemini", "opencode", "copilot", "qwen", "pi"])("%s", (host) => {
  it.each([{}, THEIRS])("is connected with no path for git to see, and disconnected to the byte", async (theirs) => {
    const { cli, git, files, home } = await project(theirs);
    writeFiles(home, { ".gemini/trustedFolders.json": JSON.stringify({ [home]: "TRUST_FOLDER" }) });
    const before = files();
    await cli("init", host, "--dry-run");
    expect(files()).toEqual(before);

    expect(await cli("init", host, "--scope", "team")).toMatchObject({ code: 0, stderr: "" });
    await git("add", "--all");
    expect((await git("diff", "--cached")).stdout).not.toMatch(/dist|team/);
    expect((await cli("init", host)).stdout).toBe(`${CLI_MESSAGES.en.nothingToChange}\n`);
    expect(await cli("doctor")).toMatchObject({ code: 0, stdout: expect.stringContaining("(scope team)") });

    await cli("uninstall", host);
    expect(files()).toEqual(before);
  });
});

it.each([
  ["codex", ".codex/config.toml", "model = "],
  ["codex", ".codex/config.toml", "mcp_servers = {}"],
  ["codex", ".codex/config.toml", '[mcp_servers.taskkeel]\nurl = "x"'],
  ["gemini", ".gemini/settings.json", '{"hooks": '],
  ["gemini", ".gemini/settings.json", '{"mcpServers": {"taskkeel": {"httpUrl": "x"}}}'],
])("init %s stops at %s holding %j", async (host, file, text) => {
  const { cli, files } = await project({ [file]: text });
  const before = files();
  expect(await cli("init", host)).toMatchObject({ code: 1, stderr: expect.stringContaining(file.slice(8)) });
  await cli("uninstall", host);
  expect(files()).toEqual(before);
});

it("mends an entry in Codex's config, and keeps what the user added to it", async () => {
  const file = ".codex/config.toml";
  const { cli, files } = await project({
    [file]: '[mcp_servers.taskkeel]\ncommand = "npx" # old\nenabled = false # off\n[b]\n',
  });
  await cli("init", "codex");
  expect(files()[file]).toMatch(
    /^\[mcp_servers.taskkeel]\ncommand = "node" # old\nenabled = false # off\nargs = .*\n\[b]\n$/s,
  );
  expect((await cli("doctor")).stdout).toContain("mcp_servers.taskkeel.enabled in");
});

it("has doctor find hooks that Gemini CLI's user has switched off", async () => {
  const { cli, home } = await project();
  await cli("init", "gemini");
  writeFiles(home, {
    ".gemini/settings.json": '{"hooksConfig": {"disabled": ["taskkeel"]}, "mcp": {"allowed": ["db"]}}',
  });
  expect(await cli("doctor")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/hooksConfig.disabled.*mcp.allowed/s),
  });
});

it("offers the hosts that it finds, and settings for any other client", async () => {
  const { cli, home, files } = await project({ ".gemini/settings.json": "{}" });
  writeFiles(home, { "bin/codex": "" });
  const before = files();
  const { stdout } = await cli("init");

  expect(stdout.match(/taskkeel init \w+/g)).toEqual(["taskkeel init codex", "taskkeel init gemini"]);
  expect(JSON.parse(stdout.slice(stdout.indexOf("{"))).mcpServers.taskkeel.args).toContain("mcp");
  expect(files()).toEqual(before);
});

it("leaves a linked TOML file valid, another worktree's launcher ignored, and the home folder alone", async () => {
  const { cli, git, home, cwd, env } = await project({ ".codex/other": "" });
  writeFiles(home, { "shared.toml": "" });
  symlinkSync(join(home, "shared.toml"), join(cwd, ".codex/config.toml"));
  await git("-c", "user.name=n", "-c", "user.email=n@example.com", "commit", "--allow-empty", "-m", "First");
  await git("worktree", "add", "../second");
  await cli("init", "codex");
  await cli("uninstall", "codex");

  expect(readFile(home, "shared.toml")).toBe("");
  expect(readFile(cwd, ".git/info/exclude")).toContain("taskkeel.cjs");
  expect((await taskkeel(["init", "gemini"], { cwd: home, env })).stderr).toContain("home folder");
});

it("does not rewrite git's list of ignored files if that is not UTF-8", async () => {
  const { cli, cwd } = await project();
  const list = join(cwd, ".git/info/exclude");
  appendFileSync(list, Buffer.from("caf\xe9/\n", "latin1"));
  const before = readFileSync(list);
  expect(await cli("init", "pi")).toMatchObject({ code: 1, stderr: expect.stringContaining("exclude") });
  expect(readFileSync(list)).toEqual(before);
});

it("has doctor find a folder that Gemini CLI does not trust", async () => {
  const { cli, home, cwd } = await project();
  await cli("init", "gemini");
  writeFiles(home, {
    ".gemini/trustedFolders.json": JSON.stringify({ [home]: "TRUST_FOLDER", [cwd]: "DO_NOT_TRUST" }),
  });
  expect(await cli("doctor")).toMatchObject({ code: 1, stdout: expect.stringContaining("not trusted") });
});

describe("init --global", () => {
  const OWN = {
    ".claude/settings.json":
      '{\n  // Mine\n  "statusLine": { "type": "command", "command": "echo mine: $(wc -c)", "padding": 1 }\n}\n',
    ".claude.json": '{"numStartups": 3}',
    ".codex/config.toml": 'model = "mine"\n',
    ".gemini/settings.json": '{\n  "theme": "mine"\n}\n',
  };

  it("connects the hosts that it finds, touches no project, and is undone byte for byte", async () => {
    const { home, cli, files } = await project();
    writeFiles(home, OWN);
    const [before, inProject] = [readTree(home, /^(bin|my project)\//), files()];
    const { code, stdout } = await cli("init", "--global");
    expect([code, stdout.match(/.+(?= is connected in every project)/g), files()]).toEqual([
      0,
      ["Claude Code", "Codex CLI", "Gemini CLI"],
      inProject,
    ]);
    expect(stdout.match(/are recorded in each project/g)).toHaveLength(1);
    expect(JSON.parse((await cli("init", "--global", "--json")).stdout)).toEqual({
      ok: true,
      text: CLI_MESSAGES.en.nothingToChange,
      files: [],
    });
    expect((await cli("doctor")).stdout).toContain("Claude Code, in every project: the hook starts and answers");

    await cli("uninstall", "--global");
    expect(readTree(home, /^(bin|my project)\//)).toEqual(before);
  });

  it("keeps the user's own status line when its folder is lost", async () => {
    const { home, cli } = await project();
    writeFiles(home, OWN);
    await cli("init", "claude", "--global");
    rmSync(join(home, ".local"), { recursive: true });
    await cli("init", "claude", "--global");
    await cli("uninstall", "--global");
    expect(readFile(home, ".claude/settings.json")).toBe(OWN[".claude/settings.json"]);
  });

  it("disconnects the other hosts when one's settings are broken, and keeps the folder that it may need", async () => {
    const { home, cli } = await project();
    writeFiles(home, OWN);
    await cli("init", "--global");
    writeFiles(home, { ".claude/settings.json": "{" });
    expect(await cli("uninstall", "--global")).toMatchObject({ code: 1, stderr: expect.stringContaining(".claude") });
    expect(readFile(home, ".codex/config.toml")).toBe(OWN[".codex/config.toml"]);
    expect(existsSync(join(home, ".local/share/taskkeel/start"))).toBe(true);
  });

  it("changes nothing where a settings file is a link to nowhere", async () => {
    const { home, cli } = await project();
    writeFiles(home, OWN);
    symlinkSync("../dotfiles/hooks.json", join(home, ".codex/hooks.json"));
    expect((await cli("init", "codex", "--global")).stderr).toContain(CLI_MESSAGES.en.brokenLink("hooks.json"));
    expect(readFile(home, ".codex/config.toml")).toBe(OWN[".codex/config.toml"]);
  });

  /** Runs `init --global` from a package that is then deleted, as nvm does along with a Node. */
  async function initFromLostPackage(host: string, { cwd, env }: { cwd: string; env: Record<string, string> }) {
    const dist = join(scratch(), "dist");
    cpSync(dirname(CLI), dist, { recursive: true, filter: (file) => !/\.(bytecode|tmp)$/.test(file) });
    const args = [join(dist, "taskkeel.cjs"), "init", host, "--global"];
    expect(await run(process.execPath, args, { cwd, env })).toMatchObject({ code: 0 });
    rmSync(dist, { recursive: true });
  }

  it.each(["claude", "opencode", "pi"])("has doctor find %s sound once the package has gone", async (host) => {
    const { cli, cwd, env } = await project();
    await initFromLostPackage(host, { cwd, env });
    expect(await cli("doctor")).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("in every project: the MCP server starts and answers"),
    });
  });

  it("runs a copy that has the dashboard and the PostgreSQL driver", async () => {
    const { home, cli, cwd, env } = await project();
    await cli("init", "claude", "--global");
    const launcher = join(home, ".local/share/taskkeel/taskkeel.cjs");
    const TASKKEEL_DATABASE_URL = `postgres://user@127.0.0.1:${await freePort()}/tasks`;
    const { stderr } = await run(process.execPath, [launcher, "status"], {
      cwd,
      env: { ...env, TASKKEEL_DATABASE_URL },
    });
    expect(stderr).toContain("ECONNREFUSED");

    const server = spawn(process.execPath, [launcher, "serve", "--port", "0", "--json"], { cwd, env });
    onTestFinished(() => void server.kill());
    const { url } = JSON.parse(String(await once(server.stdout, "data")));
    expect(await (await fetch(url)).text()).toContain("app.js");
  });

  it("has doctor notice a copy that differs, though its version is the same, and init renew it", async () => {
    const { home, cli } = await project();
    await cli("init", "claude", "--global");
    appendFileSync(join(home, ".local/share/taskkeel/copy/command/hook.cjs"), "\n// Another build");
    expect(await cli("doctor")).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/taskkeel\/copy\n.*taskkeel init claude --global/),
    });
    await cli("init", "claude", "--global");
    expect(await cli("doctor")).toMatchObject({ code: 0 });
    expect((await cli("init", "claude", "--global")).stdout).toBe(`${CLI_MESSAGES.en.nothingToChange}\n`);
  });

  it("saves a hook's bytecode once, and never runs that of a chunk that has changed", async () => {
    const { home, cli, cwd, env } = await project();
    await cli("init", "claude", "--global");
    const chunks = join(home, ".local/share/taskkeel/copy/command");
    const hook = async () =>
      (await run(process.execPath, [join(chunks, "../taskkeel.cjs"), "hook", "nobody"], { cwd, env })).stderr;
    const saved = () =>
      readdirSync(chunks)
        .filter((name) => name.endsWith(".bytecode"))
        .map((name) => statSync(join(chunks, name)).ino);
    expect(await hook()).toContain("taskkeel hook: ");
    const first = saved();
    await hook();
    expect([first.length > 0, saved()]).toEqual([true, first]);
    writeFiles(chunks, { "hook.cjs": readFile(chunks, "hook.cjs").replace("taskkeel hook: ", "TASKKEEL HOOK: ") });
    expect(await hook()).toContain("TASKKEEL HOOK: ");
  });

  it("takes the message Taskkeel Plan in any letter case", async () => {
    const { cwd, env, cli } = await project();
    const input = JSON.stringify({ hook_event_name: "UserPromptSubmit", session_id: "s", prompt: "Taskkeel Plan" });
    await taskkeel(["hook", "claude"], { cwd, env, input });
    expect(JSON.parse((await cli("mode", "--json")).stdout).mode).toBe("plan");
  });

  it("puts the step below the user's own status line, with neither Node on the PATH nor the package in its place", async () => {
    const { home, cwd, cli, env } = await project();
    writeFiles(home, OWN);
    await initFromLostPackage("claude", { cwd, env });
    await cli(
      "call",
      "task_list",
      '{"action": "start", "todos": ["[x] Rig", "[-] Sail", "[!] Moor"]}',
      "--session",
      "s",
    );
    await cli("mode", "plan");

    const line = JSON.parse(
      `{${/"command": ".*statusline.*?"/.exec(readFile(home, ".claude/settings.json"))?.[0]}}`,
    ).command;
    const options = { cwd, env: { ...env, PATH: "/usr/bin:/bin" }, input: '{"session_id":"s"}' };
    expect((await run("/bin/sh", ["-c", line], options)).stdout).toMatch(
      /^mine: +18\n📋 1\/3 #2 Sail · 1 blocked · Plan\n$/,
    );
  });
});
