import { switchMode } from "../../src/plan-mode/mode.js";
import type { Caller } from "../../src/tools/rules/api.js";
import { readTrail } from "../../src/trail/lookup.js";
import type { ServiceOptions } from "../../src/workspace/options.js";
import { logged } from "./session-logs.js";
import { testWorkspace } from "./workspace.js";

/** A session that has started a task, and the events that a host would send for it. */
export async function supervised(todos: unknown[] | undefined, config = "", options: Partial<ServiceOptions> = {}) {
  const workspace = testWorkspace({ "config.yaml": config }, options);
  let calls = 0;

  const agent = (caller: Caller) => {
    const own = workspace.as(caller);
    const finished = (tool: object, outcome = "success", more: object = {}) =>
      own.event("tool_finished", {
        tool: { id: `call-${calls++}`, cwd: options.cwd ?? process.cwd(), ...tool },
        outcome,
        ...more,
      });
    return {
      ...own,
      finished,
      run: (command: string, outcome = "success", output?: string) =>
        finished({ name: "Bash", kind: "shell", command }, outcome, { output }),
      edit: (path = "src/a.ts", outcome = "success") => finished({ name: "Edit", kind: "edit", path }, outcome),
      look: () => finished({ name: "Read", kind: "read" }),
      request: (tool: object) => own.event("tool_requested", { tool }),
      prompt: (text?: string) => own.event("prompt_submitted", { text }),
      /** What the model is told when its conversation starts, or starts again. */
      restored: async (source = "compact") => (await own.event("session_started", { source })).context ?? "",
      stop: (details: object = {}) => own.event("stop_requested", details),
    };
  };
  const main = agent({ session: "s" });
  if (todos) await main.list("start", { workspace_slug: "a", todos });

  return {
    ...workspace,
    ...main,
    agent,
    setMode: (mode: "plan" | "build") => workspace.service.within({}, (context) => switchMode(context, mode)),
    /** Such as `completed✓ in_progress pending`, where ✓ is verified and ? is unverified. */
    async statuses(slug = "a") {
      const reply = await workspace.archive("read", { slug, file: "state" });
      const stored: { status: string; verified?: boolean }[] = JSON.parse(reply.ok ? reply.text : "").todos;
      return stored
        .map(({ status, verified }) => status + (verified === undefined ? "" : verified ? "✓" : "?"))
        .join(" ");
    },
    log: (kind: string) => logged(workspace.root, kind),
    trail: () => workspace.service.within({}, ({ tx }) => readTrail(tx, "s")),
  };
}

export const step = (content: string, check?: string, status = "pending") => ({ content, check, status });
