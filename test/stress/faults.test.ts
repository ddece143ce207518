import { cpSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { CLI, run } from "../support/run.js";
import { readFile, readTree, scratch } from "../support/scratch.js";
import { testWorkspace, todos } from "../support/workspace.js";

const CHANGES = {
  start: ["task_list", { action: "start", parallel: true, workspace_slug: "b", ...todos("Paint") }],
  note: ["task_note", { file: "note", text: "new", replace: true }],
  archive: ["task_list", { action: "advance", id: 2 }],
  rollback: ["task_list", { action: "rollback", checkpoint_name: "early" }],
} as const;

const VARYING = /\d{4}-\d\d-\d\dT[\d:.]+Z|[\da-f-]{36}/g;

/** What a root holds once the next call has worked, less what differs from run to run. */
async function stable(root: string) {
  expect(await testWorkspace({}, { root }).list("status")).toMatchObject({ ok: true });
  const { "current/progress.log": log = "", ...files } = readTree(root, /^state\//);
  const [binding] = readFile(root, "state/session/s/state.json").split("\n");
  const state = JSON.stringify([binding, Object.entries(files).sort()]);
  return { state: state.replace(VARYING, ""), log: log.replace(VARYING, "") };
}

/** Runs one change in a real process once for every write that it makes, with a fault at that write. */
describe.each(Object.entries(CHANGES))("%s", (_name, [tool, args]) => {
  it.each(["kill", "ENOSPC", "EROFS"])("is all or nothing under %s at every step", async (fault) => {
    const original = testWorkspace({}, { clock: () => new Date() }); // Or the session would first have to renew its lease.
    const { list, note } = original.as({ session: "s" });
    await list("start", { workspace_slug: "a", ...todos("[-] Rig", "Sail") });
    await list("checkpoint", { checkpoint_name: "early" });
    await note({ file: "note", text: "old" });
    await list("advance", { id: 1 });
    await original.service.close(); // So that nothing is still being deleted while it is copied.

    const attempt = async (at: number) => {
      const root = scratch();
      cpSync(original.root, root, { recursive: true });
      const command = [
        "--require",
        resolve("test/support/fault-injector.cjs"),
        CLI,
        "--root",
        root,
        "--session",
        "s",
        "call",
        tool,
      ];
      const result = await run(process.execPath, [...command, JSON.stringify(args)], {
        cwd: root,
        env: { ...process.env, FAULT: `${fault}:${at}` },
      });
      return { ...result, ...(await stable(root)) };
    };
    const { state: before, log: logBefore } = await stable(original.root);
    const { state: after, log: logAfter, stderr: writes } = await attempt(Number.POSITIVE_INFINITY);
    expect(after).not.toBe(before);

    const outcomes = new Set<string>();
    const steps = Array.from({ length: Number(writes) }, (_, index) => index + 1);
    const work = async () => {
      for (let at = steps.pop(); at; at = steps.pop()) {
        const { code, stdout, state, log } = await attempt(at);
        // An open task's log is written after its state, so it may lag, but is never ahead.
        expect(state === after ? [logBefore, logAfter] : [logBefore], `step ${at}`).toContain(log);
        outcomes.add(state);
        if (fault === "kill" || stdout.includes("to see whether"))
          expect([before, after], `step ${at}`).toContain(state);
        else if (code === 0) expect(state, `step ${at}`).toBe(after);
        else expect([JSON.parse(stdout).code, state], `step ${at}`).toEqual(["storage_error", before]);
      }
    };
    await Promise.all([work(), work()]);
    expect(outcomes.size).toBe(2);
  });
});
