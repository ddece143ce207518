import { expect, it } from "vitest";
import { CLI_MESSAGES } from "../../src/cli/messages/index.js";
import { project } from "../support/project.js";

const SETTINGS = ".claude/settings.local.json";

it.each([
  ["claude", "copilot"],
  ["copilot", "claude"],
])("connects %s and then %s, and disconnects either without harm to the other", async (first, second) => {
  const { cli, files } = await project();
  const before = files();
  await cli("init", first);
  expect(await cli("doctor")).toMatchObject({ code: 0 });
  await cli("init", second);
  expect(files()[SETTINGS]).not.toContain("mcp_tool");
  for (const host of [first, second])
    expect((await cli("init", host)).stdout).toBe(`${CLI_MESSAGES.en.nothingToChange}\n`);

  await cli("uninstall", first);
  expect(files()[".mcp.json"]).toContain("taskkeel");
  expect(await cli("doctor")).toMatchObject({ code: 0 });
  await cli("uninstall", second);
  expect(files()).toEqual(before);
});

it("does not hide the servers in .github/mcp.json behind a new .mcp.json", async () => {
  const { cli, files } = await project({ ".github/mcp.json": '{"mcpServers": {"db": {"command": "db"}}}' });
  await cli("init", "copilot");
  expect(files()[".mcp.json"]).toBeUndefined();
  expect(Object.keys(JSON.parse(files()[".github/mcp.json"] ?? "").mcpServers)).toEqual(["db", "taskkeel"]);
});
