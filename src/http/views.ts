import { finishTime } from "../archive/rules/finish-time.js";
import { describeError } from "../errors/errors.js";
import type { Activity } from "../session/rules/activity.js";
import { ASSUMED_WINDOW, addTokens, contextLimit, NO_TOKENS, sumOf } from "../session/rules/usage.js";
import { isOpen, TASK_FILES, type Task } from "../task/rules/task.js";
import { publicTodo } from "../task/rules/todo.js";
import { countByStatus } from "../task/rules/todo-list.js";
import { isoTime } from "../text/iso-time.js";
import { localTime } from "../text/time.js";
import type { Logs } from "../store/contract/logs.js";
import type { DamagedTask } from "../store/contract/tasks.js";
import type { Context } from "../workspace/context.js";
import { usageOf } from "../session/token-totals.js";
import { currentMode } from "../plan-mode/mode.js";
import { Session } from "../session/session.js";
import { findTaskToRead, namedTask, summaryOf } from "../task/binding.js";
import { readOnce } from "../task/open-tasks.js";
import { revisionOf } from "../steering/user-edits.js";
import type { ActivityItem, ArchivedView, Current, ModeView, TaskView, UsageView } from "./wire.js";

// What the API shows of a scope.

/** irmia's words for "working" and "replying", which its clients match on. */
const IRMIA_STATUS = { working: "执行中", replying: "回复中" };

/** A page must show something, so among several parallel tasks it is the one that began last. */
export async function shownTask(context: Context, slug?: string, read = readOnce(context)): Promise<Task | undefined> {
  const { tx } = context;
  // A task that was picked, and has since been archived, gives way to the usual one.
  const task = (slug ? await tx.findOpen(slug) : undefined) ?? (await findTaskToRead(context, undefined, read));
  if (task) return isOpen(task) ? task : undefined;
  const newest = oldestFirst((await read()).tasks).at(-1);
  return newest && tx.findOpen(newest.slug);
}

/** An order that holds while agents work, so that nothing moves under a person's hand. */
function oldestFirst(tasks: readonly (Task | DamagedTask)[]): (Task | DamagedTask)[] {
  const began = (task: Task | DamagedTask): number => ("error" in task ? -1 : Date.parse(task.created_at ?? "") || 0);
  return tasks.toSorted((a, b) => began(a) - began(b));
}

async function taskView({ tx }: Context, task: Task): Promise<TaskView> {
  const { slug, title, tags, cwd, rules, todos, updated_at } = task;
  const files = await tx.listFiles(task);
  const checkpoints = (await tx.listCheckpoints(task)).map((each) => ({ ...each, at: isoTime(each.at) ?? each.at }));
  return { slug, title, tags, cwd, rules, todos: todos.map(publicTodo), updated_at, files, checkpoints };
}

export async function archivedView(context: Context, task: Task): Promise<ArchivedView> {
  const readLog = () => context.tx.readFile(task, TASK_FILES.progress).catch(() => undefined);
  const { left_unfinished } = task;
  return { ...(await taskView(context, task)), completed_at: await finishTime(task, readLog), left_unfinished };
}

/** A page asks for `onlyNewest`, so that its cost does not grow with the number of open tasks. */
export async function currentView(context: Context, slug: string | undefined, onlyNewest: boolean): Promise<Current> {
  const { tx } = context;
  const read = readOnce(context);
  const task = await shownTask(context, slug, read);
  const newest = await read();
  const open_count = newest.total;
  const tasks = onlyNewest || open_count === newest.tasks.length ? newest.tasks : await tx.openTasks();
  const open = oldestFirst(tasks).map((each) => summaryOf(context, each));
  if (!task) return { active: false, open, open_count };
  return {
    active: true,
    ...(await taskView(context, task)),
    count: task.todos.length,
    completed: countByStatus(task.todos).completed,
    revision: revisionOf(task),
    open,
    open_count,
  };
}

export async function modeView(context: Context): Promise<ModeView> {
  const { mode, fault } = await currentMode(context);
  return { mode, fault: fault && describeError(fault, context.m) };
}

export async function activityView({ tx }: Context): Promise<ActivityItem[]> {
  // irmia's entries have a time of day for `ts`, and no kind.
  const entries: (Partial<Activity> & Partial<Pick<ActivityItem, "status" | "task_summary">>)[] =
    await tx.readLog("activity");
  return entries.map(
    ({
      ts = "",
      tool,
      kind = tool ? "tool" : "reply",
      detail = "",
      outcome,
      session,
      worker,
      status,
      task_summary,
    }) => {
      const at = Date.parse(ts) ? ts : undefined;
      return {
        kind,
        at,
        ts: at ? localTime(new Date(at)).slice(11, 19) : ts,
        tool: tool ?? null,
        detail: String(detail),
        outcome,
        session,
        worker,
        agent: "Agent",
        status: status ?? (kind === "reply" ? IRMIA_STATUS.replying : IRMIA_STATUS.working),
        task_summary: task_summary ?? (at && tool ? detail : null),
      };
    },
  );
}

/** The last session in `log` that has the task. Failing that, it is the last that is not at work on another. */
async function sessionToShow(context: Context, log: Logs["tokens"][], slug?: string): Promise<string | undefined> {
  const { tx } = context;
  const shown = await (slug ? namedTask(context, slug) : shownTask(context)).catch(() => undefined);
  const free: (string | undefined)[] = [];
  for (const session of new Set(log.map((entry) => entry.session).reverse())) {
    const own = session === undefined ? undefined : (await Session.load(tx, session)).state.task;
    if (own && own.id === shown?.id) return session;
    const other = own && (await tx.findOpen(own.slug).catch(() => undefined));
    if (!other || other.id !== own.id) free.push(session);
    if (!shown && free.length > 0) break;
  }
  return free[0];
}

export async function usageView(context: Context, slug?: string): Promise<UsageView> {
  const { tx, config, caller } = context;
  const log = (await tx.readLog("tokens")).filter((entry) => !entry.subagent);
  const session = caller.session ?? (await sessionToShow(context, log, slug));
  const responses = log
    .filter((entry) => entry.session === session)
    .map(({ ts, i = 0, c = 0, o = 0, p, compacted = false }) => ({
      at: isoTime(ts) ?? ts,
      input: i,
      cached: c,
      output: o,
      model: p,
      compacted,
    }));

  // Of a session that irmia recorded, or one that has been forgotten, the log is all that there is.
  const usage = session === undefined ? undefined : (await Session.load(tx, session)).state.usage;
  const total = usage ?? responses.reduce(addTokens, NO_TOKENS);
  const last = responses.at(-1);
  return {
    session,
    provider: usage?.model ?? last?.model ?? "—",
    tokens: {
      context_limit: contextLimit(usage, config) ?? ASSUMED_WINDOW,
      ctx_size: usage?.context ?? (last ? sumOf(last) : 0),
      month_total: sumOf((await usageOf(context)).month),
      session_in: total.input,
      session_cached: total.cached,
      session_out: total.output,
      session_total: sumOf(total),
    },
    history: responses.map((response) => ({
      at: response.at,
      context: sumOf(response),
      compacted: response.compacted,
    })),
  };
}
