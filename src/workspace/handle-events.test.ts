import { expect, it, vi } from "vitest";
import { testWorkspace } from "../../test/support/workspace.js";
import type { AgentEvent } from "../events/agent-event.js";
import { switchMode } from "../plan-mode/mode.js";

const session = "s";
const USAGE: AgentEvent = { type: "usage_reported", session, responses: [{ input: 70, output: 7 }] };
const WRITE: AgentEvent = { type: "tool_requested", session, tool: { name: "Write", kind: "edit", path: "a.ts" } };

async function planning() {
  const { service } = testWorkspace();
  await service.within({}, (context) => switchMode(context, "plan"));
  return service;
}

it("decides the events of one payload in one transaction", async () => {
  const service = await planning();
  const transact = vi.spyOn((await service.runtime()).store, "transact");
  expect(await service.handleAll([USAGE, WRITE])).toEqual([{}, { deny: expect.any(String) }]);
  expect(transact).toHaveBeenCalledTimes(1);
});

it("gives the gate its usual answer when another event of the payload fails", async () => {
  const service = await planning();
  const unknown = { type: "unknown", session } as never;
  expect(await service.handleAll([unknown, WRITE])).toEqual([{}, await service.handle(WRITE)]);
});
