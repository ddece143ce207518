import { expect, it } from "vitest";
import { headless as claude } from "../../src/hosts/claude/headless.js";
import { headless as codex } from "../../src/hosts/codex/headless.js";
import type { Headless } from "../../src/hosts/headless.js";
import { headless as opencode } from "../../src/hosts/opencode/headless.js";
import { runAgent } from "../../src/run/agent.js";
import { shellWord } from "../../src/text/shell-word.js";
import { planOf, runnable } from "../support/runner.js";
import { scratch } from "../support/scratch.js";

const prints = (...lines: object[]) => lines.map((line) => `echo ${shellWord(JSON.stringify(line))};`).join(" ");
const says = (text: string, fields = {}) => ({ type: "assistant", message: { content: [{ text }] }, ...fields });

/** Runs a shell script in the place of a host, and reads its output as that host's. */
const play = (host: Headless, script: string, timeoutMs = 60_000) =>
  runAgent(
    { name: "bash", headless: { ...host, arguments: () => ["-c", script] }, args: [] },
    {
      cwd: scratch(),
      timeoutMs,
      costLimitUsd: 5,
      lingerMs: 100,
      signal: new AbortController().signal,
      onActivity() {},
    },
  );

it("tries again after an error of any wording, then stops and leaves the steps as they were", async () => {
  const project = await runnable(
    planOf(3, { 2: "" }),
    `1.1|2.*) echo "The gateway fell over. Retry in 1s" >&2; exit 1 ;;`,
  );
  const ended = await project.run("--attempts", "1", "--check", "true");
  expect(ended).toMatchObject({
    code: 2,
    stopped: { reason: "outage", detail: expect.stringContaining("fell over") },
    steps: { verified: [1], blocked: [], not_started: [2, 3] },
  });
  expect(ended.of("rate_limited")).toHaveLength(1 + 7);
  expect(ended.of("attempt_started")).toHaveLength(2 + 8);
  expect(ended.of("attempt_failed")).toEqual([]);
});

it.each([`echo "You've hit your team spend limit"`, `echo "Your quota will reset after 25h21m"; exit 1`])(
  "stops at once where waiting cannot help: %s",
  async (script) => {
    const project = await runnable(planOf(1), `1.1) ${script} ;;`);
    expect(await project.run()).toMatchObject({ code: 2, stopped: { reason: "outage" }, steps: { not_started: [1] } });
    expect(project.attempts()).toEqual(["1.1"]);
  },
);

it.each([
  ["kill -KILL $$", "killed by SIGKILL"],
  ["exit 3", "exit code 3"],
  ["echo DONE; exit 3", "exit code 3: DONE"],
])("says why it waits for an agent that ends in silence, and reads as failed meanwhile: %s", async (script, cause) => {
  const project = await runnable(planOf(1), `1.*) ${script} ;;`);
  const { child, ended } = project.start();
  const agents = async () => JSON.parse((await project.cli("status", "--json")).stdout).agents;
  await expect
    .poll(agents, { timeout: 60_000 })
    .toMatchObject([{ state: "failed", detail: expect.stringContaining(cause) }]);
  child.kill("SIGINT");
  expect((await ended).of("rate_limited")[0].reason).toContain(cause);
});

it("tells a step that is about rate limits or logins from the real thing", async () => {
  const project = await runnable(
    planOf(2, { 1: " with a rate limit (check: `test -f 1.txt`)", 2: " of the login (check: `test -f 2.txt`)" }),
    `1.1) echo "429 Too Many Requests, retry after 1s" ;;
     1.2) touch 1.txt; echo "429 Too Many Requests: that is the answer now" ;;
     2.1) touch 2.txt; echo "FAIL refuses an invalid API key, retry in 1s"; exit 1 ;;`,
  );
  const ended = await project.run("--attempts", "1");
  expect(ended).toMatchObject({ code: 0 });
  expect(project.attempts()).toEqual(["1.1", "1.2", "2.1", "2.2"]);
});

it("ends a host that lingers, and keeps its own last message and its cost, counted once", async () => {
  const result = { type: "result", total_cost_usd: 2 };
  const lines = prints(says("One.\n\nTwo."), says("Aside", { parent_tool_use_id: "a" }), result, result);
  expect(await play(claude, `${lines} sleep 100`)).toMatchObject({
    hasFailed: false,
    wasCutOff: false,
    obstacle: undefined,
    lastMessage: "One.\n\nTwo.",
    costUsd: 2,
  });
});

it("takes a bound for no outage", async () => {
  const cutOff = { wasCutOff: true, obstacle: undefined };
  const turns = prints({ type: "result", subtype: "error_max_turns", is_error: true });
  expect(await play(claude, `${turns} exit 1`)).toMatchObject(cutOff);
  expect(await play(codex, "sleep 100", 100)).toMatchObject({ ...cutOff, timedOut: true });
});

it("keeps the cost of a Claude Code that runs out of time, which it prints only at SIGINT", async () => {
  const farewell = prints({ type: "result", subtype: "error_during_execution", is_error: true, total_cost_usd: 1 });
  expect(await play(claude, `bye() { ${farewell} exit; }; trap bye INT; sleep 100`, 2000)).toMatchObject({
    timedOut: true,
    obstacle: undefined,
    costUsd: 1,
  });
});

it("does not wait for the end of a limit that overage pays for", async () => {
  const rate_limit_info = { status: "rejected", resetsAt: Date.now() / 1000 + 14_400, isUsingOverage: true };
  const lines = prints(
    { type: "rate_limit_event", rate_limit_info },
    { type: "result", is_error: true, api_error_status: 529 },
  );
  expect((await play(claude, lines)).obstacle).toEqual({ kind: "rate_limit" });
});

it.each([
  ["file_change", true],
  ["command_execution", false],
])("reads whether Codex's failed %s was refused", async (type, wasDenied) => {
  const lines = prints({ type: "item.completed", item: { type, status: "failed" } });
  expect(await play(codex, lines)).toMatchObject({ wasDenied });
});

it("sees the outage that OpenCode sits out until its time is up", async () => {
  const log = 'level=ERROR message="stream error" small=false mode=primary error.error="AI_APICallError: Slow down"';
  expect(await play(opencode, `echo '${log}' >&2; sleep 100`, 2000)).toMatchObject({
    obstacle: { kind: "error" },
    lastWords: "AI_APICallError: Slow down",
  });
});
