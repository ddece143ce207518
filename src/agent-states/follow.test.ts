import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, it, onTestFinished, vi } from "vitest";
import { readTree, scratch } from "../../test/support/scratch.js";
import { testWorkspace } from "../../test/support/workspace.js";
import { processMark } from "../process/process-mark.js";
import { processesFromPs } from "../process/process-table.js";
import { eraseTrails } from "../trail/erase.js";

import { agentStatuses } from "./statuses.js";
import { watchAgents } from "./watch.js";

const noTranscript = async () => undefined;

async function followed() {
  const workspace = testWorkspace({}, { home: scratch(), clock: () => new Date() });
  const agent = workspace.as({ session: "s" });
  await agent.list("start", { workspace_slug: "ship", todos: ["[-] Deploy"] });
  const agents = () => workspace.service.within({}, (context) => agentStatuses(context, noTranscript));
  return { ...workspace, agent, agents };
}

it("shows a blocked step's reason for as long as it is blocked", async () => {
  const { agent, agents, list } = await followed();
  await agent.list("edit", { todos: [{ id: "1", status: "blocked", reason: "API_KEY=abc123def is refused" }] });
  await agent.event("stop_requested");
  expect(await agents()).toMatchObject([
    { state: "waiting", waiting_for: "blocked", detail: "API_KEY=*** is refused", task: "ship" },
  ]);
  await list("edit", { workspace_slug: "ship", todos: [{ id: "1", status: "pending" }] });
  expect(await agents()).toMatchObject([{ state: "idle" }]);
});

it("stores no secret, nothing for an ordinary call, and erases details on request", async () => {
  const { agent, agents, root, service } = await followed();
  const stored = () => readTree(root, /log\.jsonl/);
  await agent.event("prompt_submitted");
  await agent.event("tool_finished", { tool: { name: "Read", kind: "read" }, outcome: "success" });
  const before = stored();
  await agent.event("tool_requested", { tool: { name: "Read", kind: "read" } });
  await agent.event("tool_finished", { tool: { name: "Read", kind: "read" }, outcome: "success" });
  expect(stored()).toEqual(before); // The journal is among these, and changes with any commit.

  await agent.event("input_requested", { reason: "permission", tool: { name: "sh", command: "mysql -phunter2" } });
  expect(JSON.stringify(readTree(root))).not.toContain("hunter2");
  await eraseTrails(await service.runtime());
  expect(JSON.stringify(readTree(root))).not.toContain("mysql");
  expect(await agents()).toMatchObject([{ state: "waiting" }]);
});

it("takes the error from the transcript if the hook came before it was written, until that is erased", async () => {
  const { service } = await followed();
  await service.handle({ type: "turn_aborted", error: "", session: "s" }, {}, { host: "h", transcript: "log" });
  const event = { type: "turn_aborted", error: "API_KEY=abc123def is refused" } as const;
  const agents = () =>
    service.within({}, (context) => agentStatuses(context, async () => ({ event, at: new Date().toISOString() })));
  expect(await agents()).toMatchObject([{ state: "failed", detail: "API_KEY=*** is refused" }]);
  await eraseTrails(await service.runtime());
  expect(await agents()).toMatchObject([{ state: "failed", detail: undefined }]);
});

it.skipIf(process.platform === "win32")(
  "tells a watcher that an allowed command runs, and that the host was killed",
  async () => {
    const { service, agents } = await followed();
    const host = spawn("sh", ["-c", 'read line; sleep "$line"; true'], { detached: true });
    const pid = host.pid ?? expect.unreachable();
    onTestFinished(() => void process.kill(-pid, "SIGKILL"));
    const tool = { name: "sh", command: "sleep 61" };
    await service.handle(
      { type: "input_requested", reason: "permission", tool, session: "s" },
      {},
      { process: () => processMark(pid) },
    );
    const onChange = vi.fn();
    onTestFinished(await watchAgents(service, noTranscript, onChange));
    expect(await agents()).toMatchObject([{ state: "waiting" }]);

    host.stdin.write("61\n");
    await vi.waitFor(() => expect(onChange).toHaveBeenCalledTimes(1), 20_000);
    expect(await agents()).toMatchObject([{ state: "working" }]);
    const children = processesFromPs("-A").filter(({ parent }) => parent === pid);
    expect(children.map((child) => child.commandLine())).toEqual(["sleep 61"]); // As on macOS.

    host.kill("SIGKILL");
    await once(host, "exit");
    await vi.waitFor(() => expect(onChange).toHaveBeenCalledTimes(2), 20_000);
    expect(await agents()).toMatchObject([{ state: "ended" }]);
  },
);
