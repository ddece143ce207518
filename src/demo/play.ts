import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { AgentEvent, Decision, ToolCall } from "../events/agent-event.js";
import type { Language } from "../messages/language.js";
import { currentMode, switchMode } from "../plan-mode/mode.js";
import type { Mode } from "../plan-mode/rules/mode.js";
import { WorkspaceService } from "../workspace/service.js";
import { STORIES } from "./story.js";

const BEAT_MS = 1100;
const DAY_MS = 24 * 60 * 60 * 1000;
const DAYS_AGO = [400, 75, 40, 12, 8, 1, 0];
const COMPACT_AT = 167_000;
const CHECKS = [undefined, undefined, "npm test -- worker", "npm test -- api", "npm run docs:links"];
const FAILED_TEST = "✖ charges once after a timeout\n  AssertionError: expected 1 charge, got 2\nℹ fail 1";
const PRIORITIES = ["high", "high", "high", "medium", "low"];

/** Gives a root some finished tasks, by running them with the clock set back. */
export async function seedArchive(root: string, language: Language): Promise<WorkspaceService> {
  writeFileSync(join(root, "config.yaml"), "trail: true\n");
  let offset = 0;
  const workspace = new WorkspaceService({
    cwd: root,
    env: {},
    root,
    language,
    home: root, // Agents are followed only for a user, and the demo must leave the real one alone.
    clock: () => new Date(Date.now() - offset),
  });
  for (const [index, [title = "", tag = "", text]] of STORIES[language].past.entries()) {
    offset = (DAYS_AGO[index] ?? 0) * DAY_MS;
    await workspace.call("task_list", { action: "start", template: "bug_fix", title, tags: [tag] });
    await workspace.call("task_note", { file: "research", text });
    for (const id of [1, 2, 3, 4]) await workspace.call("task_list", { action: "advance", id });
  }
  offset = 0;
  return workspace;
}

/** Plays one task after another for good. Only the agent is scripted: every advance, denial and warning is the engine's. */
export async function playDemo(workspace: WorkspaceService, language: Language): Promise<never> {
  const story = STORIES[language];
  for (let round = 1; ; round++) {
    let agent = scriptedAgent(workspace, `demo-${round}a`, story.agent);
    const todos = story.todos.map((content, n) => ({
      content,
      check: CHECKS[n],
      priority: PRIORITIES[n],
      status: n ? "pending" : "in_progress",
    }));

    await agent.hear(story.request);
    await agent.own("task_list", {
      action: "start",
      title: story.title,
      tags: story.tags,
      rules: story.rules,
      cwd: "~/shop",
      todos,
    });
    await agent.setMode("plan");
    await agent.use({ name: "Bash", kind: "shell", command: 'rg -n "retry" src/payments' });
    await agent.use({ name: "Read", kind: "read", path: "src/payments/retry.ts" });
    await agent.own("task_note", { file: "research", text: story.research });
    await agent.use({ name: "Edit", kind: "edit", path: "src/payments/retry.ts" });
    await agent.own("task_note", { file: "design", text: story.design });
    await agent.say(story.planned);
    await agent.setMode("build");
    await agent.hear(story.approval);

    await agent.advance(1);
    await agent.edit("test/worker.test.ts");
    await agent.advance(2);
    await agent.own("task_list", { action: "checkpoint", checkpoint_name: "reproduced" });
    await agent.shell("npm test -- worker", "failure", FAILED_TEST);
    await agent.say(story.reproduced);
    await agent.fail(story.limit);
    await agent.leave();

    // A new session is told no more than this, and gets the task and the first one's trail from the engine.
    agent = scriptedAgent(workspace, `demo-${round}b`, story.agent);
    await agent.hear(story.carryOn);
    await agent.say(story.carriedOn);
    await agent.edit("src/payments/retry.ts");
    await agent.shell("npm test -- worker");
    await agent.own("task_note", { file: "note", text: story.note });
    await agent.compact();

    await agent.edit("src/api/charge.ts");
    await agent.askPermission("npm run migrate -- --env test");
    await agent.shell("npm test -- api | tail -1", undefined, "ℹ duration_ms 412");
    await agent.shell("npm test -- api");
    await agent.edit("docs/runbook.md");
    await agent.say(story.done);
    await sleep(6 * BEAT_MS);
    await agent.advance(5);
    await agent.leave();
    await sleep(3 * BEAT_MS);
  }
}

/** Sends the events that a host would, a beat apart. No tool is really run. */
function scriptedAgent(workspace: WorkspaceService, session: string, title: string) {
  let context = 18_000;
  const send = (event: AgentEvent): Promise<Decision> => workspace.handle({ ...event, session }, {}, { title });

  /** Whoever is watching may have switched to Plan mode. */
  async function untilBuild(): Promise<void> {
    while ((await workspace.within({}, currentMode)).mode === "plan") await sleep(BEAT_MS);
  }

  /** Returns whether the call was allowed. */
  async function use(tool: ToolCall, outcome: "success" | "failure" = "success", printed?: string): Promise<boolean> {
    const output = 300 + (context % 700);
    const responses = [{ model: "scripted", input: 2000, cached: context - 2000, output }];
    await send({ type: "usage_reported", responses, compact_at: COMPACT_AT });
    context += 7000 + 4 * output;

    const { deny } = await send({ type: "tool_requested", tool });
    if (!deny) await send({ type: "tool_finished", tool, outcome, output: printed });
    await sleep(BEAT_MS);
    return !deny;
  }

  async function own(name: string, input: object): Promise<void> {
    const { ok } = await workspace.call(name, input, { session });
    await use({ name, input }, ok ? "success" : "failure");
  }

  return {
    use,
    own,
    hear: (text: string) => send({ type: "prompt_submitted", text }),
    say: (text: string) => send({ type: "model_replied", text }).then(() => sleep(2 * BEAT_MS)),
    fail: (error: string) => send({ type: "turn_aborted", error }).then(() => sleep(4 * BEAT_MS)),
    leave: () => send({ type: "session_ended" }),
    setMode: (mode: Mode) => workspace.within({}, (each) => switchMode(each, mode)),
    advance: (id: number) => untilBuild().then(() => own("task_list", { action: "advance", id })),

    async shell(command: string, outcome?: "failure", printed = "ℹ pass 12\nℹ fail 0"): Promise<void> {
      await untilBuild();
      await use({ name: "Bash", kind: "shell", command }, outcome, printed);
    },

    async edit(path: string): Promise<void> {
      while (!(await use({ name: "Edit", kind: "edit", path }))) await untilBuild();
    },

    /** Waits a while, as for a person who then allows the command. */
    async askPermission(command: string): Promise<void> {
      const tool: ToolCall = { name: "Bash", kind: "shell", command };
      await send({ type: "input_requested", reason: "permission", tool });
      await sleep(4 * BEAT_MS);
      await send({ type: "input_given", tool });
    },

    async compact(): Promise<void> {
      context = 24_000;
      await send({ type: "session_started", source: "compact" });
    },
  };
}
