import { invalid, required } from "../schema/fields.js";
import { logActivity } from "../session/log.js";
import { mergeBaseOf, outlineSeenByModel } from "../session/rules/state.js";
import { bind, refuseSubagent, requireOpen, taskToChange, taskToRead } from "../task/binding.js";
import { livenessAt } from "../task/catch-up.js";
import { archiveTask, changeTask, markKeptOpen, saveUndoCheckpoint } from "../task/lifecycle.js";
import { requireMayResume } from "../task/ownership.js";
import { advance } from "../task/rules/advance.js";
import { type Change, changesBetween } from "../task/rules/changes.js";
import { claim, requireOwnStep, withStarter } from "../task/rules/claims.js";
import { Dependencies } from "../task/rules/dependencies.js";
import { claimOf } from "../task/rules/in-progress.js";
import { todoLabel } from "../task/rules/labels.js";
import { mergeDrafts, mergePatch } from "../task/rules/merge.js";
import { headline, obstacles, stepInFull } from "../task/rules/position.js";
import { changeRules } from "../task/rules/rules.js";
import { isOpen, type Task } from "../task/rules/task.js";
import { isFinished, publicTodo, type StoredTodo, type Todo, type TodoRef } from "../task/rules/todo.js";
import { findTodo, idLabel, requireTodo } from "../task/rules/todo-ids.js";
import {
  allFinished,
  droppedOpenTodos,
  dropsMostOpenTodos,
  replaceTodos,
  requireOneUnclaimed,
} from "../task/rules/todo-list.js";
import { patchTodos } from "../task/rules/todo-patches.js";
import { joinLines, oneLine } from "../text/lines.js";
import type { Context } from "../workspace/context.js";
import { guardClaims, guardCompletion, guardPlanSteps, guardUnseenWork, refuseInPlanMode } from "./guards.js";
import { type ActionResult, changeReply, taskData } from "./replies.js";
import type { ListArguments } from "./rules/definitions.js";

// The actions of `task_list` that change an existing list.

export async function update(context: Context, args: ListArguments): ActionResult<"update"> {
  required(anyDetail(args), "todos");
  const before = await taskToChange(context, args.workspace_slug);
  return store(context, before, updated(context, before, args), args);
}

export async function edit(context: Context, args: ListArguments): ActionResult<"edit"> {
  const { patches = [], remove = [] } = args;
  required(patches[0] ?? remove[0] ?? anyDetail(args), "todos");
  const before = await taskToChange(context, args.workspace_slug);
  const { state } = context.session;
  const read = (!context.caller.subagent && outlineSeenByModel(state, before)) || before;
  const named = patches.map((patch) => {
    const todo = patch.id ? todoMeant(context, before, patch.id) : undefined;
    return todo ? { ...mergePatch(mergeBaseOf(state, before) ?? before, read, todo, patch), id: todo.id } : patch;
  });
  if (context.caller.subagent) {
    if (remove.length > 0 || named.some(({ id }) => !id)) refuseSubagent(context);
    for (const { id = 0 } of named) requireOwnStep(requireTodo(before.todos, id), context.worker, livenessAt(context));
  }
  const removed = remove.map((ref) => todoMeant(context, before, ref).id);
  return store(context, before, patchTodos(updated(context, before, args, read), named, removed, context.now), args);
}

export async function advanceTodo(context: Context, args: ListArguments): ActionResult<"advance"> {
  const { m, worker } = context;
  const ref = required(args.id, "id");
  const before = await taskToChange(context, args.workspace_slug);
  const prepared = updated(context, before, args);
  const todo = args.todos ? requireTodo(prepared.todos, ref) : todoMeant(context, prepared, ref);
  if (isFinished(todo)) return store(context, before, prepared, args, m.alreadyFinished(todo.id));
  if (isBlockedByOthers(context, before, todo)) {
    const label = todoLabel(todo, 80) + (todo.reason ? m.aside(oneLine(todo.reason)) : "");
    return store(context, before, prepared, args, m.stillBlocked(label));
  }

  requireOwnStep(todo, worker, livenessAt(context));
  const waitsFor = new Dependencies(prepared.todos).waitsFor(todo).slice(0, 3).map(idLabel);
  const remark = waitsFor.length > 0 ? m.doneEarly(todo.id, waitsFor) : undefined;
  return store(context, before, advance(prepared, todo, worker, livenessAt(context)), args, remark);
}

/** The store runs one transaction at a time, so no two workers get the same step. */
export async function claimStep(context: Context, args: ListArguments): ActionResult<"claim"> {
  const { m, worker, caller } = context;
  if (!worker) throw invalid((say) => say.claimNeedsWorker);
  const before = await requireMayResume(context, await taskToRead(context, args.workspace_slug));
  if (!isOpen(before)) {
    const text = joinLines(headline(before, m), m.archivedAs(before.slug));
    return { text, ...taskData(before, m), action: "archived" };
  }

  if (caller.session && !caller.subagent) await bind(context, before);
  const claimed = claim(before, worker, livenessAt(context));
  const step = claimOf(claimed.todos, worker.name);
  let task = before;
  if (step && !claimOf(before.todos, worker.name)) {
    ({ task } = await changeTask(context, before, { ...claimed, mirror: undefined }, m.log.claimed(idLabel(step))));
    await logActivity(context, { action: "advance", detail: m.log.claimed(todoLabel(step)) });
  }

  const text = joinLines(headline(task, m, worker.name), step ? stepInFull(task, step, m) : obstacles(task, m));
  const reply = { text, ...taskData(task, m) };
  return step ? { ...reply, action: "claimed", todo: publicTodo(step) } : { ...reply, action: "waiting" };
}

export async function complete(context: Context, args: ListArguments): ActionResult<"complete"> {
  if (args.id) throw invalid((m) => m.completeIsForTasks);
  let task = await taskToChange(context, args.workspace_slug);
  if (isOpen(task)) {
    await refuseInPlanMode(context);
    const last = updated(context, task, args);
    guardUnseenWork(context, task, last);
    await guardCompletion(context, task, last);
    guardClaims(context, task, { ...task, todos: [] });
    guardPlanSteps(task, last);
    if (dropsMostOpenTodos(task.todos, last.todos)) await saveUndoCheckpoint(context, task, "before-update");
    ({ task } = await changeTask(context, task, last));
  }
  if (isOpen(task)) task = await archiveTask(context, task);

  const reply = changeReply({ m: context.m }, task);
  return { ...reply, action: "completed", report: reply.text, archive_path: reply.workspace };
}

function isBlockedByOthers({ session }: Pick<Context, "session">, task: Task, todo: Todo): boolean {
  const isBlocked = ({ id, status }: Todo): boolean => id === todo.id && status === "blocked";
  return isBlocked(todo) && task.todos.some(isBlocked) && !mergeBaseOf(session.state, task)?.todos.some(isBlocked);
}

/** A person may have renumbered the plan file since the model last saw the list. It still means the step that it saw. */
function todoMeant(context: Pick<Context, "session">, task: Task, ref: TodoRef): StoredTodo {
  const seen = task.plan_file && findTodo(outlineSeenByModel(context.session.state, task)?.todos ?? [], ref);
  const isSame = ({ content }: Todo): boolean => content === seen?.content;
  const found = findTodo(task.todos, ref);
  return (found && isSame(found) ? found : task.todos.find(isSame)) ?? requireTodo(task.todos, ref);
}

/** The task with the details that a call gives. They never undo a change that the model did not know of. */
function updated(
  context: Pick<Context, "now" | "caller" | "session">,
  task: Task,
  args: ListArguments,
  base = mergeBaseOf(context.session.state, task) ?? task,
): Task {
  if (anyDetail(args)) refuseSubagent(context);
  if (args.todos) requireOneUnclaimed(task.todos, args.todos);
  const addedRules = (args.rules ?? []).filter((rule) => !base.rules.includes(rule));
  return {
    ...(args.todos ? replaceTodos(task, mergeDrafts(base, task, args.todos), context.now) : task),
    title: args.title === undefined || args.title === base.title ? task.title : args.title,
    tags: args.tags ?? task.tags,
    cwd: args.cwd ?? task.cwd,
    rules: changeRules(task.rules, addedRules, args.remove_rules ?? []),
  };
}

/** The first of the arguments that change the task as a whole. */
function anyDetail(args: ListArguments): unknown {
  return args.todos ?? args.rules ?? args.remove_rules ?? args.title ?? args.tags ?? args.cwd;
}

async function store(
  context: Context,
  before: Task,
  changed: Task,
  args: ListArguments,
  remark?: string,
): ActionResult<"update"> {
  const { m, worker, now } = context;
  if (!isOpen(before)) {
    // A late repeat of the call that finished the task succeeds. One that brings anything new must not be dropped.
    const isNew = ({ kind }: Change): boolean => kind === "added" || kind === "reopened" || kind === "rule_added";
    if (before.left_unfinished || changesBetween(before, changed).some(isNew)) requireOpen(before);
    return changeReply(context, before);
  }
  await guardCompletion(context, before, changed);
  guardClaims(context, before, changed);
  guardPlanSteps(before, changed);

  // Once the model changes a mirror through these tools, the task is its own.
  const mirror = context.session.state.task?.id === changed.id ? undefined : changed.mirror;
  const after = { ...withStarter(before, changed, worker, now), mirror };
  // What is missing from a whole list may have been left out by mistake.
  const leftOut = args.todos ? droppedOpenTodos(before.todos, after.todos) : [];
  if (after.plan_file && leftOut.some((todo) => todo.plan_step))
    after.plan_file = { ...after.plan_file, left_out: true };
  const isPartial = leftOut.length > 0 && allFinished(after.todos);
  const undo =
    dropsMostOpenTodos(before.todos, after.todos) || isPartial
      ? await saveUndoCheckpoint(context, before, "before-update")
      : undefined;
  const stored = isPartial ? markKeptOpen(after) : after;
  const { task, changes } = await changeTask(context, before, stored, undo && m.log.checkpoint(undo));

  const remarks = joinLines(
    remark,
    undo && isOpen(task) && m.mostDropped(undo),
    isOpen(task) && allFinished(task.todos) && m.keptOpen,
  );
  return { ...changeReply(context, task, changes, remarks), ...(undo && { undo_checkpoint: undo }) };
}
