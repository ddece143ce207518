import { describe, expect, it } from "vitest";
import { CLI_MESSAGES } from "../../src/cli/messages/index.js";
import { project } from "../support/project.js";
import { CLI, taskkeel } from "../support/run.js";
import { writeFiles } from "../support/scratch.js";

const SETTINGS = ".claude/settings.local.json";

const THEIRS = {
  ".mcp.json":
    '\ufeff{\r\n\t"mcpServers": {\r\n\t\t// The team\'s\r\n\t\t"db": { "command": "db" } // keep\r\n\t}\r\n}\r\n',
  [SETTINGS]: `{
    /* Mine */
    "env": { "TASKKEEL_ROOT": "mine" },
    "permissions": { "allow": ["Bash(ls)"] },
    "hooks": {
        "Stop": [
            { "hooks": [{ "type": "command", "command": "say done" }] } // loud
        ]
    }
}
`,
};

describe("init and uninstall", () => {
  it("keep this machine's paths out of git, and can be run twice", async () => {
    const { cli, git, files } = await project();
    await cli("init", "claude");
    const installed = files();
    expect(installed[".mcp.json"]).not.toMatch(/["' ](\w:)?[/\\]/);
    expect(JSON.parse(installed[SETTINGS] ?? "").env).toEqual({ TASKKEEL_CLI: CLI });
    expect((await git("status", "--porcelain")).stdout).toBe("?? .mcp.json\n?? src/\n");

    expect((await cli("init", "claude")).stdout).toBe(`${CLI_MESSAGES.en.nothingToChange}\n`);
    expect(files()).toEqual(installed);
  });

  it.each([{}, THEIRS])("leave every byte as it was, and keep the data", async (theirs) => {
    const { cli, files } = await project(theirs);
    await cli("call", "task_list", '{"action": "start", "todos": ["Rig"]}');
    const before = files();
    await cli("init", "claude", "--scope", "team");
    expect(files()[SETTINGS]).toContain("mcp_tool");
    await cli("uninstall", "claude");
    // Settings that remain are personal, and stay ignored.
    expect(files()).toEqual(
      SETTINGS in theirs ? { ...before, ".git/info/exclude": expect.stringContaining(SETTINGS) } : before,
    );
  });

  it("show their changes with --dry-run, and make none", async () => {
    const { cli, files } = await project(THEIRS);
    const before = files();
    expect((await cli("init", "claude", "--dry-run")).stdout).toMatch(/\+\s+"taskkeel": \{.*Dry run/s);
    expect(files()).toEqual(before);
  });

  it.each(['{\n"hooks": {', "[]", '{"hooks": 3}', '{"permissions": {"allow": "all"}}'])(
    "stop at %j",
    async (content) => {
      const { cli, files } = await project({ [SETTINGS]: content });
      const before = files();
      expect(await cli("init", "claude")).toMatchObject({
        code: 1,
        stderr: expect.stringContaining("settings.local.json"),
      });
      expect(files()).toEqual(before);
    },
  );

  it("replace what an install from elsewhere left, and only that", async () => {
    const { cli, edit, files } = await project();
    await cli("init", "claude", "--scope", "old");
    const ours = files()[SETTINGS]?.match(/taskkeel\.cjs/g);
    edit(SETTINGS, /dist([/\\]+taskkeel\.cjs)/g, "moved$1");
    edit(SETTINGS, '"hooks": [', '"hooks": [{ "type": "command", "command": "mine" },');
    await cli("init", "claude");
    expect(files()[SETTINGS]).not.toContain("moved");
    expect(files()[SETTINGS]).toContain('"TASKKEEL_SCOPE": "old"');
    expect(files()[SETTINGS]?.match(/"command": "mine"/g)).toHaveLength(1);
    expect(ours).toHaveLength(4);
    expect(files()[SETTINGS]?.match(/taskkeel\.cjs/g)).toEqual(ours);
  });

  it("warn if the personal settings are committed", async () => {
    const { cli, git } = await project(THEIRS);
    await git("add", "--force", SETTINGS);
    expect((await cli("init", "claude")).stderr).toContain(CLI_MESSAGES.en.trackedPaths(SETTINGS));
  });
});

describe("doctor", () => {
  it("starts the server and the hook", async () => {
    const { cli } = await project();
    await cli("init", "claude");
    const { code, stdout } = await cli("doctor");
    expect(code).toBe(0);
    expect(stdout.match(/^✓.*(settings|MCP server|hook|workspace)/gm)).toHaveLength(4);
  });

  it.each([
    [
      SETTINGS,
      /dist([/\\]+taskkeel\.cjs)/g,
      "moved$1",
      /server does not start.*Cannot find module.*taskkeel init claude.*hook does not start/s,
    ],
    [SETTINGS, "{", '{ "disableAllHooks": true,', /disableAllHooks/],
    [SETTINGS, '"SessionEnd"', '"Gone"', /out of date: .*settings\.local\.json/],
    [SETTINGS, "{", "", /Cannot read .*settings\.local\.json/],
    [
      ".mcp.json",
      '"command"',
      '"env": { "TASKKEEL_SCOPE": "x" }, "command"',
      /server uses .*\(scope x\), but the hook/,
    ],
  ])("finds a fault in %s (%#)", async (file, from, to, finding) => {
    const { cli, edit } = await project();
    await cli("init", "claude");
    edit(file, from, to);
    expect(await cli("doctor")).toMatchObject({ code: 1, stdout: expect.stringMatching(finding) });
  });

  it("shows a hook's fault before there is any task", async () => {
    const { cli, cwd } = await project();
    await taskkeel(["hook", "claude"], { cwd, input: "{" });
    expect(await cli("doctor")).toMatchObject({ code: 0, stdout: expect.stringContaining("not valid JSON") });
  });

  it("examines the workspace that the agent uses", async () => {
    const { cli, cwd } = await project();
    await cli("init", "claude", "--scope", "team");
    writeFiles(cwd, { ".taskkeel/scopes/team/state/mode.json": "{" });
    expect((await cli("doctor")).stdout).toMatch(/scopes.team.*mode\.json.*taskkeel mode build/s);
    expect((await cli("doctor", "--scope", "other")).stdout).toMatch(/agent uses .*\(scope team\).*mode\.json/s);
  });
});

it("mode shows and switches", async () => {
  const { cli } = await project();
  expect((await cli("mode")).stdout).toBe("build\n");
  await cli("mode", "PLAN");
  expect(JSON.parse((await cli("mode", "--json")).stdout)).toMatchObject({ mode: "plan" });
  expect((await cli("status")).stdout).toContain("Plan mode");
  expect(await cli("mode", "turbo")).toMatchObject({ code: 1, stderr: expect.stringContaining("plan, build") });
});
