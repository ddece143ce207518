import { loadBrief } from "../brief/load-brief.js";
import { describeLastWork } from "../brief/opening.js";
import { currentMode } from "../plan-mode/mode.js";
import { isBeingRun } from "../run/rules/runner-name.js";
import {
  bind,
  findTaskToRead,
  newestOwnTask,
  openTaskLines,
  summarise,
  taskToRead,
  whyNameOne,
} from "../task/binding.js";
import { livenessAt, refreshProof } from "../task/catch-up.js";
import { adopted } from "../task/checkout.js";
import { reopenTask, saveTask } from "../task/lifecycle.js";
import { recentOpenTasks } from "../task/open-tasks.js";
import { requireMayResume, resumeHint } from "../task/ownership.js";
import { isOpen } from "../task/rules/task.js";
import { joinLines, oneLine } from "../text/lines.js";
import { taskTrail } from "../trail/lookup.js";
import type { Context } from "../workspace/context.js";
import { checkpoint, listCheckpoints, rollback } from "./checkpoints.js";
import type { WriteTraits } from "./others-changes.js";
import { type ActionResult, taskData } from "./replies.js";
import type { RecentTask } from "./rules/api.js";
import type { ListArguments } from "./rules/definitions.js";
import { start } from "./start.js";
import { advanceTodo, claimStep, complete, edit, update } from "./task-list-writes.js";
import { listTemplates, showTemplate } from "./templates.js";

type Action = NonNullable<ListArguments["action"]>;

interface Traits extends WriteTraits {
  readOnly?: true;
  forSubagents?: true;
  /** It brings the task up to date itself, and must not find it archived from under it. */
  syncs?: true;
}

export const ACTIONS: { [A in Action]: Traits & { run(context: Context, args: ListArguments): ActionResult<A> } } = {
  start: { run: start, binds: true },
  update: { run: update, syncs: true, isMerged: true },
  edit: { run: edit, syncs: true, isMerged: true, forSubagents: true },
  advance: { run: advanceTodo, syncs: true, forSubagents: true },
  claim: { run: claimStep, syncs: true, binds: true, forSubagents: true },
  complete: { run: complete, syncs: true },
  resume: { run: resume, binds: true },
  checkpoint: { run: checkpoint },
  rollback: { run: rollback, isRollback: true },
  status: { run: status, readOnly: true },
  list_checkpoints: { run: listCheckpoints, readOnly: true },
  list_templates: { run: listTemplates, readOnly: true },
  load_template: { run: showTemplate, readOnly: true },
};

async function status(context: Context, args: ListArguments): ActionResult<"status"> {
  const { m, caller, session } = context;
  // A session has to name a task before it can change it, so it may as well be shown the newest.
  const isBrowsing = caller.session && !session.state.task && !args.workspace_slug;
  const task = (isBrowsing && (await newestOwnTask(context))) || (await findTaskToRead(context, args.workspace_slug));
  const { tasks, total: open_count } = await recentOpenTasks(context);
  const open = summarise(context, tasks);
  const { mode } = await currentMode(context);

  if (task && isOpen(task)) {
    const unbound = caller.session && !caller.subagent && session.state.task?.id !== task.id;
    const hint = unbound ? await resumeHint(context, task) : undefined;
    const text = await loadBrief(context, task, { footer: isBeingRun(task, livenessAt(context)) ? m.beingRun : hint });
    return { text, status: "active", ...taskData(task, m), hint: m.activeHint, mode, open, open_count };
  }

  const recent = await recentTasks(context);
  const summary = task ? m.taskArchived(task.slug) : open.length > 0 ? whyNameOne(open, m) : m.noTask;
  const text = joinLines(
    summary,
    task && open.length > 0 && m.openTasks,
    openTaskLines(open, open_count, m),
    context.config.trail !== false && (await describeLastWork(context)),
    recent.length > 0 && m.recentTasks,
    ...recent.map((each) => `- ${each.slug}: ${oneLine(each.title, 100)}`),
  );
  return { text, status: "idle", summary, recent, mode, open, open_count };
}

/** Newest first. The log may name a task twice, or one that has since left the archive. */
async function recentTasks({ tx, config }: Pick<Context, "tx" | "config">): Promise<RecentTask[]> {
  const recent = new Map<string, RecentTask>();
  for (const entry of (await tx.readLog("summary")).toReversed()) {
    if (recent.size >= config.recent_summary_count) break;
    const slug = String(entry.slug);
    if (!recent.has(slug) && (await tx.isArchived(slug)))
      recent.set(slug, { ...entry, title: String(entry.title ?? "") });
  }
  return [...recent.values()];
}

async function resume(context: Context, args: ListArguments): ActionResult<"resume"> {
  const { m, caller } = context;
  const found = await requireMayResume(context, await taskToRead(context, args.workspace_slug));
  const open = isOpen(found) ? found : await reopenTask(context, found);
  // A mirror becomes the model's own.
  const task = {
    ...(await refreshProof(context, adopted(context, open))),
    mirror: caller.session ? undefined : open.mirror,
  };
  await saveTask(context, task, true);
  const trail = await taskTrail(context, task);
  await bind(context, task);
  // The caller's own part is in its history already, or in its brief after a compaction.
  const entries = trail.entries.filter(({ session }) => session !== context.caller.session);
  const footer = task.place === "open" && !context.caller.session ? m.nameThisTask(task.slug) : undefined;
  // The brief tells of the age, the checkout and the branch that the task had until now.
  const { updated_at, checkout, branch } = found;
  const text = await loadBrief(
    context,
    { ...task, updated_at, checkout, branch },
    { trail: { ...trail, entries }, footer },
  );
  return { text, ...taskData(task, m), action: "resumed" };
}
