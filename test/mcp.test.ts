import { expect, it } from "vitest";
import { MESSAGES } from "../src/messages/index.js";
import { mcpClient } from "./support/mcp.js";
import { taskkeel } from "./support/run.js";
import { scratch } from "./support/scratch.js";

it("offers the three tools, reads their arguments leniently, and answers in text alone", async () => {
  const { client, call } = await mcpClient(scratch());
  expect((await client.listTools()).tools.map((tool) => tool.name)).toEqual(["task_list", "task_note", "task_archive"]);
  expect(client.getInstructions()).toContain("call task_list status");

  const result = await client.callTool({
    name: "task_list",
    arguments: { action: "start", todos: "- [ ] Rig", wait: true },
  });
  expect(result).toEqual({
    content: [{ type: "text", text: expect.stringContaining("Pending: Rig") }],
    isError: false,
  });
  expect(await call("task_list", { action: "fly" })).toEqual({
    ok: false,
    text: expect.stringMatching(/action.*start.*"fly"/),
  });
  await expect(call("task_fly", {})).rejects.toMatchObject({
    code: -32602,
    message: expect.stringMatching(/task_list.*"task_fly"/),
  });
});

it("never lets a model choose the scope", async () => {
  const root = scratch();
  await (await mcpClient(root, "--scope", "theirs")).call("task_list", { action: "start", todos: ["Secret"] });
  const { call } = await mcpClient(root, "--scope", "ours");
  expect((await call("task_list", { action: "status", scope: "theirs" })).text).toContain(MESSAGES.en.noTask);
});

it("keeps warnings off stdout, and exits when stdin closes", async () => {
  const root = scratch({ "config.yaml": "colour: red" });
  expect(await taskkeel(["mcp", "--root", root])).toEqual({
    code: 0,
    stdout: "",
    stderr: expect.stringContaining("colour"),
  });
});

it("answers the calls that came before stdin closed", async () => {
  const messages = [
    {
      id: 1,
      method: "initialize",
      params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "pipe", version: "1" } },
    },
    { id: 2, method: "tools/call", params: { name: "task_list", arguments: { action: "start", todos: ["Rig"] } } },
  ];
  const input = messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
  expect(await taskkeel(["mcp", "--root", scratch()], { input })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Pending: Rig"),
  });
});
