import { LIMITS } from "../../errors/limits.js";
import type { Messages } from "../../messages/index.js";
import type { Mode } from "../../plan-mode/rules/mode.js";
import { joinLines, oneLine, truncate } from "../../text/lines.js";
import { estimateTokens, truncateTokens } from "../../text/tokens.js";
import { Dependencies, nextReady } from "./dependencies.js";
import { currentTodo } from "./in-progress.js";
import { checkLabel, statusLabel, todoLabel } from "./labels.js";
import { isLongPlan, phasesOf } from "./phases.js";
import { progress, recap } from "./recap.js";
import type { Task } from "./task.js";
import { isFinished, type Todo } from "./todo.js";
import { idLabel } from "./todo-ids.js";
import { allFinished, countByStatus, unfinished } from "./todo-list.js";

// Where a task stands, and what its model should do next.

/** The reply to finishing a step is paid for once for every step of a plan. */
const REPLY_TOKENS = 56;
const PHASE_TOKENS = 10;
const MAX_DETAIL = 1500;
const LISTED_OBSTACLES = 3;

/** The caller's step in progress, else the one that it should begin. */
export function stepFor(task: Task, worker?: string): Todo | undefined {
  return currentTodo(task.todos, worker) ?? nextReady(task.todos);
}

/** The first line of a reply. For a long plan it has the phase and the counts in place of the todos. */
export function headline(task: Task, m: Messages, worker?: string): string {
  if (!isLongPlan(task) || allFinished(task.todos)) return recap(task.todos, m);
  const step = stepFor(task, worker);
  const phase = phasesOf(task.todos).find(({ todos }) => step && todos.includes(step));
  const inPhase = phase?.name && ` ${truncateTokens(oneLine(phase.name), PHASE_TOKENS)} [${progress(phase.todos)}]`;
  return `📋 [${progress(task.todos)}]${inPhase || ""}`;
}

/** The id that the next `advance` needs. For a long plan it has as much of the step as fits beside the headline. */
export function nextStepLine(task: Task, m: Messages, worker?: string): string | undefined {
  const step = stepFor(task, worker);
  if (!step)
    return isLongPlan(task) || task.todos.some(({ status }) => status === "pending") ? obstacles(task, m) : undefined;
  const isStarted = step.status === "in_progress";
  if (!isLongPlan(task)) return isStarted ? m.currentId(step.id) + checkLabel(step, m) : m.nextId(step.id);
  if (!isStarted && task.todos.some((todo) => todo.worker)) return m.claimNext;

  const line = (isStarted ? m.brief.current : m.brief.next)(todoLabel(step) + checkLabel(step, m));
  const room = REPLY_TOKENS - estimateTokens(headline(task, m, worker));
  if (!step.detail && estimateTokens(line) <= room) return line;
  return truncateTokens(line, room - estimateTokens(m.moreInStatus) - 1) + m.moreInStatus;
}

/** All that a model needs in order to do a step. */
export function stepInFull(task: Task, step: Todo, m: Messages): string {
  const [parent] = new Dependencies(task.todos).ancestors(step);
  const label = todoLabel(step, LIMITS.todo) + checkLabel(step, m);
  const detail = step.detail && truncate(step.detail, MAX_DETAIL);
  return joinLines(
    (step.status === "in_progress" ? m.brief.current : m.brief.next)(label),
    // Indented, so that a line of it cannot pose as one of ours.
    ...(detail?.split("\n").map((line) => oneLine(line) && `  ${oneLine(line)}`) ?? []),
    detail !== step.detail && m.brief.detailCut(task.slug),
    parent && m.brief.partOf(todoLabel(parent, 200)),
  );
}

/** Why no step is ready. */
export function obstacles({ todos }: Task, m: Messages): string | undefined {
  if (todos.every(isFinished)) return undefined;
  const graph = new Dependencies(todos);
  const unmoving = todos.filter(({ status }) => status === "in_progress" || status === "blocked");
  const causes =
    unmoving.length > 0 ? unmoving : [...new Set(unfinished(todos).flatMap((todo) => graph.waitsFor(todo)))];
  const listed = causes
    .slice(0, LISTED_OBSTACLES)
    .map((todo) => idLabel(todo) + m.aside(truncateTokens(statusLabel(todo, m), 8)));
  return m.noneReady(causes.length > LISTED_OBSTACLES ? [...listed, "…"] : listed);
}

/** Such as `📋 3/10 #4 Parse numbers · 1 blocked · Plan`. With no task in Build mode there is nothing to say. */
export function statusLine(task: Task | undefined, mode: Mode, m: Messages, worker?: string): string {
  const step = task && stepFor(task, worker);
  const { blocked } = countByStatus(task?.todos ?? []);
  const parts = [
    task && [progress(task.todos), step && todoLabel(step, 50)].filter(Boolean).join(" "),
    blocked > 0 && `${blocked} ${m.status.blocked}`,
    mode === "plan" && m.mode.plan,
  ].filter(Boolean);
  return parts.length > 0 ? `📋 ${parts.join(" · ")}` : "";
}
