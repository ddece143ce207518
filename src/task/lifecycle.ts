import { TaskkeelError } from "../errors/errors.js";
import { LIMITS, limitBytes } from "../errors/limits.js";
import { skipUnusable } from "../errors/unusable.js";
import { MESSAGES } from "../messages/index.js";
import { dueTicks } from "../plan-file/rules/step-links.js";
import { currentTree } from "../proof/snapshots.js";
import { stampEnd, stampSteps } from "../proof/stamp.js";
import { maskSecrets } from "../secrets/mask.js";
import { dispatch } from "../session/dispatch.js";
import type { Transaction } from "../store/store.js";
import { oneLine } from "../text/lines.js";
import { defaultSlug, freeName } from "../text/names.js";
import { saveTaskTrail } from "../trail/retention.js";
import type { Context } from "../workspace/context.js";
import { bind } from "./binding.js";
import { touched } from "./checkout.js";
import { noteInIndex, noteUnticked, openSlugs } from "./open-tasks.js";
import { type Change, changesBetween } from "./rules/changes.js";
import { authorOn } from "./rules/claims.js";
import { describeChange } from "./rules/labels.js";
import { encodeTask } from "./rules/state-format.js";
import { isOpen, NOTES, TASK_FILES, type Task } from "./rules/task.js";
import type { TodoDraft } from "./rules/todo.js";
import { allFinished, countByStatus, replaceTodos, withoutPasses } from "./rules/todo-list.js";
import { workOrder } from "./rules/work-order.js";

const DEFAULT_TITLE_LENGTH = 80;
const HOUR_MS = 60 * 60 * 1000;

// Every change to a task goes through here, so that its state, work order and progress log always agree.

type Writer = Pick<Context, "tx" | "m" | "now" | "worker">;

/** A task that is not stored yet, and has no slug. */
export function newTask({ now }: Pick<Context, "now">, drafts: readonly TodoDraft[], given?: { title?: string }): Task {
  const title = given?.title ?? oneLine(drafts[0]?.content ?? "", DEFAULT_TITLE_LENGTH);
  const blank = { id: crypto.randomUUID(), slug: "", title, tags: [], cwd: "", rules: [], todos: [], next_id: 1 };
  return replaceTodos({ ...blank, place: "open", created_at: now, updated_at: now }, drafts, now);
}

/** Stores a new task and binds the session to it. A slug that the archive has gains a suffix. */
export async function createTask(context: Context, given: Task, wantedSlug?: string): Promise<Task> {
  const { tx, now, m } = context;
  const details = await withMaskedTitle(given);
  limitBytes("workspace_slug", wantedSlug ?? "", LIMITS.slugBytes);
  const open = await openSlugs(tx);
  if (wantedSlug && open.has(wantedSlug.toLowerCase()))
    throw new TaskkeelError("task_open", (say) => say.slugInUse(wantedSlug));
  const isTaken = async (slug: string): Promise<boolean> => open.has(slug.toLowerCase()) || tx.isArchived(slug);
  const slug = await freeName(wantedSlug ?? defaultSlug(details.title, new Date(now)), isTaken);

  const named = { ...details, slug, ...(context.person && { started_by: context.person.id }) };
  const task = await tx.create(await stampSteps(context, undefined, touched(context, named)));
  await noteInIndex(tx, task, true);
  await bind(context, task);
  for (const note of NOTES) await tx.writeFile(task, TASK_FILES[note], "");
  await record(context, task, [m.log.started(task.todos.length)]);
  return shouldArchive(task) ? archiveTask(context, task) : task;
}

/**
 * Stores `after` if it differs from `before`, and archives it if every todo is finished.
 * `cause` goes into the log ahead of the changes.
 */
export function changeTask(context: Context, before: Task, after: Task, cause?: string): Promise<Changed> {
  return storeChange(context, before, after, { cause });
}

/** A person finishes a task by completing its last step. Cancelling or removing that step leaves the task open. */
export function changeTaskByHand(context: Context, before: Task, after: Task, mayFinish = true): Promise<Changed> {
  const done = new Set(before.todos.flatMap(({ id, status }) => (status === "completed" ? id : [])));
  const finishes = mayFinish && after.todos.some(({ id, status }) => status === "completed" && !done.has(id));
  return storeChange(context, before, after, { byHand: true, staysOpen: !finishes });
}

/** A title travels: into the slug, the status line and notifications. */
async function withMaskedTitle(task: Task): Promise<Task> {
  return { ...task, title: await maskSecrets(task.title) };
}

interface Changed {
  task: Task;
  changes: Change[];
}

export async function storeChange(
  context: Context,
  before: Task,
  given: Task,
  { cause, byHand, staysOpen }: { cause?: string; byHand?: boolean; staysOpen?: boolean },
): Promise<Changed> {
  const after = given.title === before.title ? given : await withMaskedTitle(given);
  if (!cause && encodeTask(after) === encodeTask(before))
    return { task: await syncExternalEdits(context, before), changes: [] };

  const task = touched(context, await stampSteps(context, before, staysOpen ? markKeptOpen(after) : after, byHand));
  const changes = changesBetween(before, task);
  if (!cause && !staysOpen && changes.some((change) => "todo" in change)) delete task.kept_open;
  await saveTask(context, task, true);
  if (dueTicks(task.todos).length > 0) context.ticksDue.add(task);
  await record(context, task, [...(cause ? [cause] : []), ...changes.map((each) => describeChange(each, context.m))]);
  return { task: shouldArchive(task) ? await archiveTask(context, task) : task, changes };
}

/** For a change that the work order does not show, such as to the evidence. */
export async function saveTask({ tx }: Pick<Context, "tx">, task: Task, isTouched = false): Promise<void> {
  await tx.save(task);
  await noteInIndex(tx, task, isTouched);
}

/** Notes work on a task that leaves its list as it is. The state is rewritten at most once an hour for that. */
export async function touchTask(context: Pick<Context, "now" | "root" | "tx">, task: Task): Promise<Task> {
  if (!isOpen(task) || !task.created_at) return task;
  const next = touched(context, task);
  const isRecent = Date.parse(context.now) - Date.parse(task.updated_at ?? "") < HOUR_MS;
  if (isRecent && next.branch === task.branch) return task;
  await saveTask(context, next, true);
  return next;
}

export async function archiveTask(context: Context, open: Task): Promise<Task> {
  const { tx, now, config } = context;
  await saveTaskTrail(context, open);
  const task = await tx.archive({
    ...withoutPasses(await stampEnd(context, open)),
    updated_at: now,
    finished_at: now,
    kept_open: undefined,
  });
  await noteInIndex(tx, { ...task, slug: open.slug }, false);
  if (dueTicks(task.todos).length > 0) await noteUnticked(tx, task, true);
  await record(context, task, [context.m.log[task.left_unfinished ? "leftUnfinished" : "archived"]]);
  await dispatch(context, { type: "task_archived", task });

  const { completed: done, cancelled } = countByStatus(task.todos);
  const summary = { ts: now, slug: task.slug, total: task.todos.length, done, cancelled, title: task.title };
  tx.appendLog("summary", summary, config.summary_max_lines);
  return task;
}

export async function reopenTask(context: Context, archived: Task): Promise<Task> {
  // The first release archived a task with its passes.
  const task = await context.tx.reopen({
    ...touched(context, markKeptOpen(withoutPasses(archived))),
    finished_at: undefined,
    left_unfinished: undefined,
    files: undefined,
  });
  await noteInIndex(context.tx, task, true);
  await record(context, task, [context.m.log.reopened]);
  return task;
}

/** For a task that is brought back, and must not be archived again before anyone has touched it. */
export function markKeptOpen(task: Task): Task {
  return { ...task, kept_open: allFinished(task.todos) || undefined };
}

/** Catches up with edits from outside: archives a task that they finished, or else renews its work order. */
export async function syncExternalEdits(context: Context, task: Task): Promise<Task> {
  const { tx } = context;
  if (!isOpen(task)) return task;
  if (shouldArchive(task)) return archiveTask(context, task);

  const stored = await tx.readFile(task, TASK_FILES.work_order).catch(skipUnusable);
  // Processes may differ in language, and must not take turns at rewriting the file.
  if ([context.m, ...Object.values(MESSAGES)].some((m) => workOrder(task, m) === stored)) return task;
  await record(context, task, []);
  // The ids that new todos were given must hold from now on. irmia's files have none, and stay until they are changed.
  if (task.created_at) await tx.save(task);
  return task;
}

function shouldArchive(task: Task): boolean {
  return allFinished(task.todos) && !task.kept_open && !task.plan_file?.left_out;
}

/** Saves the task under a name that is not taken yet, and returns that name. */
export async function saveUndoCheckpoint(context: Context, task: Task, stem: string, tree?: string): Promise<string> {
  const name = await freeCheckpoint(context.tx, task, stem);
  await saveCheckpoint(context, task, name, tree);
  return name;
}

export async function freeCheckpoint(tx: Transaction, task: Task, stem: string): Promise<string> {
  const taken = (await tx.listCheckpoints(task)).map(({ name }) => name.toLowerCase());
  return freeName(stem, async (each) => taken.includes(each));
}

/** A checkpoint also names the code, for `rewind`. Unless a kept `tree` is given, it does without one that cannot be taken. */
export async function saveCheckpoint(context: Context, task: Task, name: string, tree?: string): Promise<void> {
  const last_tree = tree ?? (await currentTree(context, task, true));
  await context.tx.saveCheckpoint({ ...withoutPasses(task), last_tree }, name, context.now);
}

/** For a change to what is known of the steps, which is no work on the task, and which an archived task can have too. */
export async function saveProof(context: Writer, task: Task, lines: readonly string[] = []): Promise<void> {
  await saveTask(context, task);
  await record(context, task, lines);
}

export async function logProgress(context: Writer, task: Task, lines: readonly string[]): Promise<void> {
  if (lines.length === 0) return;
  const { tx, now, m } = context;
  const author = authorOn(task, context.worker);
  const by = author ? m.aside(m.byWorker(author)) : "";
  await tx.appendFile(task, TASK_FILES.progress, lines.map((line) => `[${now}] ${oneLine(line + by)}\n`).join(""));
}

async function record(context: Writer, task: Task, lines: readonly string[]): Promise<void> {
  await context.tx.writeFile(task, TASK_FILES.work_order, workOrder(task, context.m));
  await logProgress(context, task, lines);
}
