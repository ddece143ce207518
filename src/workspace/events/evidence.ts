import { preview } from "../../core/activity.js";
import { checkLabel, todoLabel } from "../../core/changes.js";
import { openChecks, recordEdit, recordRun, todoToAdvance } from "../../core/checks.js";
import type { EventOf } from "../../core/events.js";
import { oneLine } from "../../core/excerpt.js";
import { checkRun } from "../../core/shell/check-run.js";
import { editsFiles } from "../../core/shell/edits.js";
import type { Task } from "../../core/task.js";
import { advance, currentTodo } from "../../core/todos.js";
import { logActivity } from "../activity-log.js";
import type { Context } from "../context.js";
import { changeTask } from "../lifecycle.js";
import { currentMode } from "../mode.js";
import { markToldOfOthers } from "../news.js";
import { isProjectFile } from "./paths.js";

type Finished = EventOf<"tool_finished">;

const MAX_CONTENT = 80;

/**
 * Learns what an ordinary tool call proves about the session's `task`, and advances it if that is enough. Returns the
 * line for the model, if there is one.
 */
export async function weighCall(
  context: Context,
  task: Task | undefined,
  event: Finished,
): Promise<string | undefined> {
  const { tool, outcome } = event;
  const command = tool.kind === "shell" ? tool.command : undefined;
  const checks = task ? openChecks(task) : [];
  const allChecks = task?.todos.flatMap((todo) => todo.check ?? []) ?? [];
  const edits = (line: string): boolean =>
    editsFiles(line, { checks: allChecks, isProjectFile: (path) => isProjectFile(context, tool, path) });

  // A command that failed, or is still running, may have got as far as its edit.
  const edited =
    command === undefined
      ? tool.kind === "edit" && outcome !== "failure" && (!tool.path || isProjectFile(context, tool, tool.path))
      : edits(command);
  if (edited) await staleOtherTasks(context, task);
  if (!task) return undefined;
  if (edited || (tool.kind === "write" && outcome === "success")) context.memory.changedThisTurn = true;

  let learned = edited ? recordEdit(task, true) : task;
  if (command !== undefined && outcome !== "unknown") {
    learned = recordRun(learned, command, outcome === "success");
    const runs = checks.map((check) => checkRun(command, check));
    if (edited && runs.some((run) => run.kind === "decisive" && edits(run.rest))) learned = recordEdit(learned, true);
  }

  const done =
    outcome === "success" && !context.caller.subagent && todoToAdvance(learned, context.config.auto_advance, command);
  if (done && (await currentMode(context)).mode === "build")
    return autoAdvance(context, task, advance(learned, done.id, context.now), done.id);
  if (learned !== task) await context.tx.save(learned);

  const current = currentTodo(task.todos);
  const masked =
    command !== undefined &&
    outcome !== "unknown" &&
    current?.check &&
    checkRun(command, current.check).kind === "masked";
  return masked && current.check ? context.m.news.checkMasked(current.id, oneLine(current.check)) : undefined;
}

async function autoAdvance(context: Context, before: Task, after: Task, id: number): Promise<string> {
  const { m } = context;
  const { task } = await changeTask(context, before, after, m.log.autoAdvanced(id));
  await markToldOfOthers(context, task);
  context.memory.changedThisTurn = true;

  const next = currentTodo(task.todos);
  const verified = task.todos.some((todo) => todo.id === id && todo.verified);
  const then =
    task.place === "archive"
      ? m.archivedAs(task.slug)
      : next && m.brief.current(todoLabel(next, MAX_CONTENT) + checkLabel(next, m));
  const line = [m.news.advanced(id, verified), then].filter(Boolean).join(" ");
  logActivity(context, { kind: "advance", detail: preview(line) });
  return line;
}

/** All of a scope's tasks share its files, whoever edits them. */
async function staleOtherTasks({ tx }: Context, own: Task | undefined): Promise<void> {
  for (const task of await tx.openTasks()) {
    if ("error" in task || task.id === own?.id) continue;
    const stale = recordEdit(task, false);
    if (stale !== task) await tx.save(stale);
  }
}
