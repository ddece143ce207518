import fc from "fast-check";
import { expect } from "vitest";
import { switchMode } from "../../src/plan-mode/mode.js";
import type { TaskAddress } from "../../src/store/contract/tasks.js";
import { TASK_FILES, type Task } from "../../src/task/rules/task.js";
import type { WorkspaceService } from "../../src/workspace/service.js";
import { History, INVARIANTS, type Snapshot } from "./invariants.js";

export interface Subject {
  /** A new process on the same storage. */
  open(): WorkspaceService;
  /** Changes a task's file behind the workspace's back. */
  editFile(task: TaskAddress, file: string, change: (text: string) => string): Promise<void>;
}

interface Turn extends Subject {
  workspace: WorkspaceService;
  history: History;
  stored: Snapshot;
  session: string;
  /** Used once, so that every text is its own. */
  word: string;
  pick<T>(items: readonly T[]): T | undefined;
  /** Whether the call succeeded. */
  call(tool: string, args: object): Promise<boolean>;
}

/** For a step that is only taken while the session has an open task. */
const withTask = (step: (turn: Turn, task: Task & { note: string }) => Promise<unknown>) => async (turn: Turn) => {
  const task = turn.stored.get(turn.history.taken.get(turn.session) ?? "");
  if (task && task.place !== "archive") await step(turn, task);
};

const STEPS: Record<string, (turn: Turn) => Promise<unknown>> = {
  async start({ history, session, word, call }) {
    const todos = [{ content: `first ${word}`, check: `test ${word}`, status: "in_progress" }, `second ${word}`];
    const rules = [`rule ${word}`];
    if (!(await call("task_list", { action: "start", workspace_slug: word, todos, rules }))) return;
    history.given.set(word, { rules, notes: [] });
    history.taken.set(session, word);
  },

  advance: ({ pick, call }) => call("task_list", { action: "advance", id: pick([1, 1, 2, 3, 4]) }),
  complete: ({ call }) => call("task_list", { action: "complete" }),
  checkpoint: ({ call }) => call("task_list", { action: "checkpoint", checkpoint_name: "saved" }),
  rollback: ({ call }) => call("task_list", { action: "rollback", checkpoint_name: "saved" }),

  update: withTask(async ({ history, workspace, session, word, call }, task) => {
    await workspace.handle({ type: "prompt_submitted", session }); // The model has read the list that it sends back.
    const kept = task.todos.map(({ content, status, check }) => ({ content, status, check }));
    const todos = JSON.stringify([...kept, { content: `added ${word}`, check: `test ${word}` }]);
    expect(await call("task_list", { action: "update", todos, rules: [`rule ${word}`] })).toBe(true);
    history.given.get(task.slug)?.rules.push(`rule ${word}`);
  }),

  async note({ history, session, word, call }) {
    if (await call("task_note", { file: "note", text: `note ${word}` }))
      history.given.get(history.taken.get(session) ?? "")?.notes.push(`note ${word}`);
  },

  async resume({ history, stored, session, pick, call }) {
    const task = pick([...stored.values()].filter(({ todos }) => todos.some(({ status }) => status !== "completed")));
    if (!task) return;
    expect(await call("task_list", { action: "resume", workspace_slug: task.slug })).toBe(true);
    history.taken.set(session, task.slug);
  },

  async switchMode({ history, workspace, pick }) {
    history.planning = pick([true, false, false, false]) ?? false;
    await workspace.within({}, (context) => switchMode(context, history.planning ? "plan" : "build"));
  },

  async edit({ history, workspace, session }) {
    const tool = { name: "Edit", kind: "edit" } as const;
    expect("deny" in (await workspace.handle({ type: "tool_requested", tool, session }))).toBe(history.planning);
    if (history.planning) return;
    await workspace.handle({ type: "tool_finished", tool, outcome: "success", session });
    history.passing.clear();
  },

  runCheck: withTask(async ({ history, workspace, session, pick }, task) => {
    const command = pick(task.todos.flatMap(({ check }) => check ?? [])) ?? "";
    for (const outcome of pick([["success"], ["success"], ["failure"], ["failure", "success"]] as const) ?? []) {
      await workspace.handle({
        type: "tool_finished",
        tool: { name: "Bash", kind: "shell", command },
        outcome,
        session,
      });
      history.passing[outcome === "success" ? "add" : "delete"](command);
    }
  }),

  compact: withTask(async ({ workspace, session }, { rules, note, todos }) => {
    const { context } = await workspace.handle({ type: "session_started", source: "compact", session });
    const current = todos.find(({ status }) => status === "in_progress");
    for (const text of [...rules, note.match(/note \S+/g)?.at(-1), current?.content])
      expect(context).toContain(text ?? "");
  }),

  async search({ workspace, stored, pick }) {
    const task = pick([...stored.values()]);
    if (!task) return;
    const keyword = `${task.slug} ${task.note.match(/note \S+/)?.[0] ?? ""}`;
    const reply = await workspace.call("task_archive", { action: "search", keyword });
    const whole = reply.ok && (reply.partial ? [] : reply.matches);
    expect(whole).toMatchObject(task.place === "archive" ? [{ slug: task.slug }] : []);
  },

  editNoteFromOutside: withTask(async ({ editFile, history, word }, task) => {
    await editFile(task, TASK_FILES.note, (text) => `${text}\r\n\r\nnote ${word}`);
    history.given.get(task.slug)?.notes.push(`note ${word}`);
  }),

  editStateFromOutside: withTask(({ editFile, word }, task) =>
    editFile(task, TASK_FILES.state, (text) => {
      const state = JSON.parse(text.replace("\ufeff", ""));
      return `\ufeff${JSON.stringify({ ...state, todos: [...state.todos, { Content: `typed ${word}` }] })}`;
    }),
  ),
};

function takeSnapshot(workspace: WorkspaceService): Promise<Snapshot> {
  return workspace.within({}, async ({ tx }) => {
    const snapshot: Snapshot = new Map();
    for (const address of await tx.listTasks()) {
      const open = address.place === "current" ? (await tx.openTasks())[0] : await tx.findOpen(address.slug);
      const task = (address.place === "archive" ? await tx.findArchived(address.slug) : open) as Task;
      expect(snapshot.has(task.slug), "a task is in one place").toBe(false);
      const files = await tx.readFolder(address);
      snapshot.set(task.slug, { ...task, note: String(files.get(TASK_FILES.note)), files: [...files.values()].join() });
    }
    return snapshot;
  });
}

/** Drives seeded random tool calls, events and outside edits, and checks every invariant after each. */
export async function randomWalk(prepare: () => Promise<Subject>, numRuns: number) {
  const names = [
    ...Object.keys(STEPS),
    "start",
    "advance",
    "advance",
    "runCheck",
    "runCheck",
    "edit",
    "resume",
    "restart",
  ];
  // Work that is put aside and taken up again is where evidence can go stale, and chance alone seldom gets there.
  const detours = [
    ["runCheck", "complete", "edit", "resume", "advance"],
    ["runCheck", "checkpoint", "edit", "rollback", "advance"],
  ];
  const move = fc.tuple(
    fc.constantFrom(...names.map((name) => [name]), ...detours),
    fc.constantFrom("a", "b"),
    fc.nat(59),
  );
  const reached = { archived: 0, verified: 0 };

  const walk = fc.asyncProperty(fc.array(move, { minLength: 1, maxLength: 100, size: "max" }), async (moves) => {
    const subject = await prepare();
    const history = new History();
    let workspace = subject.open();
    let stored: Snapshot = new Map();
    const steps = moves.flatMap(([steps, session, choice]) => steps.map((step) => ({ step, session, choice })));
    for (const [index, { step, session, choice }] of steps.entries()) {
      if (step === "restart") {
        await workspace.close();
        workspace = subject.open();
      }
      let refused = false;
      const call = async (tool: string, args: object) => {
        const reply = await workspace.call(tool, args, { session });
        expect(reply).not.toMatchObject({ code: "internal_error" });
        refused = !reply.ok;
        return reply.ok;
      };
      const pick = <T>(items: readonly T[]) => items[choice % items.length];
      await STEPS[step]?.({ ...subject, workspace, history, stored, session, word: `w${index}x`, pick, call });

      const before = stored;
      stored = await takeSnapshot(workspace);
      for (const [name, check] of Object.entries(INVARIANTS)) {
        try {
          check({ step, session, refused, before, after: stored, history });
        } catch (cause) {
          throw new Error(`After ${step}, it is not true that ${name}.`, { cause });
        }
      }
    }
    await workspace.close();
    const tasks = [...stored.values()];
    reached.archived += tasks.filter(({ place }) => place === "archive").length;
    reached.verified += tasks.flatMap(({ todos }) => todos).filter(({ verified }) => verified).length;
  });
  await fc.assert(walk, { seed: 9, numRuns });
  expect(Math.min(reached.archived, reached.verified), "the walks go deep enough").toBeGreaterThan(numRuns / 2);
}
