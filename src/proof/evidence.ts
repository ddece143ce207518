import type { EventOf } from "../events/agent-event.js";
import { currentMode } from "../plan-mode/mode.js";
import { dispatch } from "../session/dispatch.js";
import { logActivity } from "../session/log.js";
import { taskNotice } from "../session/notices.js";
import { readingOf } from "../shell/readings.js";
import { readTestOutput } from "../shell/test-output.js";
import { workDone } from "../shell/work-done.js";
import { isProjectFile } from "../supervision/paths.js";
import { livenessAt } from "../task/catch-up.js";
import { belongsHere } from "../task/checkout.js";
import { changeTask, saveProof, saveTask, touchTask } from "../task/lifecycle.js";
import { tasksWithPasses } from "../task/open-tasks.js";
import { advance } from "../task/rules/advance.js";
import { currentTodo, isClaimed } from "../task/rules/in-progress.js";
import { checkLabel, todoLabel } from "../task/rules/labels.js";
import { isOpen, type Task } from "../task/rules/task.js";
import { isFinished, type StoredTodo } from "../task/rules/todo.js";
import type { Context } from "../workspace/context.js";
import { isAboutProject, type JudgedRun, judgeRuns } from "./check-runs.js";
import { recordEdit, recordRuns, recordTests, todoToAdvance } from "./rules/evidence.js";
import { dependsOnCode, proofOf } from "./rules/proof.js";
import { asksToRemove } from "./rules/test-files.js";
import { currentTree, repositoryOf } from "./snapshots.js";
import { fateOfTests } from "./test-changes.js";
import { changedDuring } from "./watched-run.js";

const MAX_CONTENT = 80;

/**
 * Learns what an ordinary tool call proves about the session's `task`, and advances it if that is enough. Returns the
 * line for the model, if there is one.
 */
export async function recordEvidence(
  context: Context,
  bound: Task | undefined,
  { tool, outcome, output = "", started_at = "" }: EventOf<"tool_finished">,
): Promise<string | undefined> {
  const { session, caller, config, worker } = context;
  const command = tool.kind === "shell" ? tool.command : undefined;
  const checks = [...new Set(bound?.todos.flatMap((todo) => todo.check ?? []))];
  const inProject = (path: string): boolean => isProjectFile(context, tool, path);
  const edits = (line: string): boolean =>
    readingOf(tool.dialect).editsFiles(line, { checks, isProjectFile: inProject });

  // A command that failed, or is still running, may have got as far as its edit.
  const edited = command
    ? edits(command)
    : tool.kind === "edit" && outcome !== "failure" && (!tool.path || inProject(tool.path));
  if (edited) await invalidateOtherPasses(context, bound);
  if (!bound) return undefined;
  const task = edited ? await touchTask(context, bound) : bound;

  // Within one millisecond the order is unknown, and another run costs less than a false pass.
  const predatesEdit = Date.parse(started_at) <= Date.parse(session.state.editedAt ?? "");
  if (edited || (tool.kind === "write" && outcome === "success"))
    await dispatch(context, { type: "work_done", editedAt: edited ? context.now : undefined });

  const runs =
    command && outcome !== "unknown" && !predatesEdit
      ? judgeRuns(context, task, tool, checks)
      : new Map<string, JudgedRun>();
  const todo = currentTodo(task.todos, worker?.name);
  const decisive = [...runs.values()].flatMap((run) => (run.kind === "decisive" ? run : []));
  let updated = edited ? recordEdit(task, todo?.id) : task;
  const isHere = !tool.cwd || isAboutProject(context, tool.cwd);
  let objection: string | undefined;
  if (command && decisive.length > 0) {
    const tree = isHere ? await currentTree(context, task) : undefined;
    const passed = outcome === "success" && !(edited && decisive.some(({ rest }) => edits(rest)));
    const { ranNothing, ...counts } = readTestOutput(output);
    const ran = (counts.passed ?? 0) + (counts.failed ?? 0) || undefined;
    const isNarrower = ran !== undefined && runs.has(todo?.check ?? "") && ran < (todo?.evidence?.ran ?? 0);
    // A line that edits files itself is known to write them.
    const why = ranNothing
      ? context.m.notProved.ranNothing
      : await objectionTo(context, task, todo, tree, edited ? undefined : command, isNarrower);
    if (passed && why) objection = `[Taskkeel] ${why}`;
    else if (!ranNothing)
      updated = recordRuns(updated, runs, { passed, at: context.now, tree, folder: decisive[0]?.home }, todo?.id, ran);
  }
  if (command && isHere && !edited && !predatesEdit && !objection && task.todos.some(({ check }) => !check)) {
    const { run } = workDone(command, { outcome, output }, [], tool.dialect);
    const tree = run?.test && run.outcome !== "unknown" ? await currentTree(context, task) : undefined;
    if (tree) {
      const passed = run?.outcome === "success" && !(await objectionTo(context, task, todo, tree));
      const step = todo ?? task.todos.find(({ status }) => status === "pending");
      updated = recordTests(updated, { passed, at: context.now, tree }, step?.id);
    }
  }

  const mayAdvance = !objection && (!caller.subagent || isClaimed(todo));
  const done = outcome === "success" && mayAdvance && todoToAdvance(updated, config.auto_advance, runs, worker?.name);
  if (done && (await currentMode(context)).mode === "build") return autoAdvance(context, task, updated, done);
  if (updated !== task) await (dependsOnCode(updated) ? saveProof : saveTask)(context, updated);

  if (objection) return objection;
  const isMasked = ({ check = "" }: StoredTodo): boolean => runs.get(check)?.kind === "masked";
  const missed = [...(todo ? [todo] : []), ...task.todos.filter((each) => !isFinished(each))].find(isMasked);
  if (!missed) return undefined;
  const { advice } = runs.get(missed.check ?? "") ?? {};
  return dispatch(context, {
    type: "check_not_counted",
    task,
    todo: missed,
    command: advice,
    subagent: caller.subagent,
  });
}

/**
 * Why a pass on `tree` would not count, if the snapshots show a reason. `line` is the command that was watched. With
 * `isNarrower`, it ran fewer tests than when it failed.
 */
async function objectionTo(
  context: Pick<Context, "m" | "code" | "worker">,
  task: Task,
  current: StoredTodo | undefined,
  tree: string | undefined,
  line?: string,
  isNarrower = false,
): Promise<string | undefined> {
  const repository = repositoryOf(context, task);
  if (!repository || !tree) return undefined;
  const { notProved } = context.m;
  const justEnded = task.todos.filter((todo) => todo.end_tree === tree && proofOf(todo) === "claimed");
  const starts = new Set([current?.start_tree ?? task.last_tree, ...justEnded.map(({ start_tree }) => start_tree)]);
  const changed = line ? await changedDuring(repository, line, tree) : [];
  if (changed.length > 0) return notProved.changedMeanwhile(changed);
  const isRemoval = [current, ...justEnded].some((todo) => todo && asksToRemove(todo.content));
  const fates = await Promise.all([...starts].map((start) => fateOfTests(repository, start, tree, isNarrower)));
  if (fates.includes("lost")) return isRemoval ? notProved.testsRemoved : notProved.testsLost([]);
  return fates.includes("rewritten") ? notProved.testsRewritten : undefined;
}

async function autoAdvance(context: Context, before: Task, updated: Task, done: StoredTodo): Promise<string> {
  const { m, worker } = context;
  const { id } = done;
  const { task } = await changeTask(
    context,
    before,
    advance(updated, done, worker, livenessAt(context)),
    m.log.autoAdvanced(id),
  );
  if (!context.caller.subagent) await taskNotice(context, task, { isAutomatic: true }); // The line below says it in fewer words.
  await dispatch(context, { type: "work_done", onList: true, endedStep: true });

  const next = context.caller.subagent ? undefined : currentTodo(task.todos, worker?.name);
  const verified = task.todos.some((todo) => todo.id === id && todo.verified);
  const then = isOpen(task)
    ? next && m.brief.current(todoLabel(next, MAX_CONTENT) + checkLabel(next, m))
    : m.archivedAs(task.slug);
  const line = [m.advanced(id, verified), then].filter(Boolean).join(" ");
  await logActivity(context, { action: "advance", detail: line.replace("[Taskkeel] ", "") });
  return line;
}

/** All the tasks of a checkout share its files, whoever edits them. */
async function invalidateOtherPasses(context: Pick<Context, "tx" | "root">, own: Task | undefined): Promise<void> {
  for (const task of await tasksWithPasses(context, own)) {
    const stale = belongsHere(context, task) ? recordEdit(task) : task;
    if (stale !== task) await saveTask(context, stale);
  }
}
