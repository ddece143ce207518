import { confirm, isInteractive } from "../../cli/confirm.js";
import { type Invocation, report } from "../../cli/invocation.js";
import { type Cell, print, progressReporter, table } from "../../cli/terminal.js";
import { integer, invalid } from "../../schema/fields.js";
import { joinLines } from "../../text/lines.js";
import { checkName } from "../../text/names.js";
import { daysSince, localDate } from "../../text/time.js";
import type { Context } from "../../workspace/context.js";
import { closeTask } from "../abandoned.js";
import { namedTask, summaryOf } from "../binding.js";
import { readableOpenTasks } from "../open-tasks.js";
import { newestFirst } from "../rules/idle.js";
import { isOpen, type Task } from "../rules/task.js";
import { openTaskRow } from "./status.js";

/** Agents get their turn between two batches. */
const BATCH = 10;

export interface CloseFlags {
  idle?: string;
  all?: boolean;
  dryRun?: boolean;
  yes?: boolean;
}

export async function closeTasks(invocation: Invocation, slugs: string[], flags: CloseFlags): Promise<void> {
  const { workspace, say, paint } = invocation;
  if ([slugs.length > 0, flags.idle !== undefined, flags.all].filter(Boolean).length !== 1)
    throw invalid(() => say.close.chooseOne);
  const tasks = await workspace.within({}, (context) => chosenTasks(context, slugs, flags));
  const { root } = workspace;
  const listed = table(
    tasks.map((task): Cell[] => [
      [task.updated_at ? localDate(new Date(Date.parse(task.updated_at) || 0)) : "", paint.dim],
      ...openTaskRow(invocation, summaryOf({ m: invocation.m, root }, task)),
    ]),
  );

  const asks = !flags.dryRun && !flags.yes && slugs.length === 0 && tasks.length > 0 && isInteractive(invocation.flags);
  if (asks) print(listed);
  if (asks && !(await confirm(say.close.confirm(tasks.length), false))) return;
  const closed = flags.dryRun ? tasks.map(({ slug }) => slug) : await closeAll(invocation, tasks);
  const text = flags.dryRun ? say.dryRun : closed.length > 0 ? say.close.done(closed.length) : say.nothingToChange;
  report(invocation, { ok: true, text, closed }, () => joinLines(!asks && listed, text));
}

async function chosenTasks(
  context: Pick<Context, "tx" | "now">,
  slugs: readonly string[],
  { idle = "0" }: CloseFlags,
): Promise<Task[]> {
  const named = await Promise.all([...new Set(slugs)].map((slug) => namedTask(context, checkName("slug", slug))));
  if (named.length > 0) return named.filter(isOpen);
  const days = integer().read(idle, "--idle");
  return newestFirst(await readableOpenTasks(context.tx)).filter(
    (task) => days === 0 || daysSince(task.updated_at, context.now) >= days,
  );
}

/** Returns their slugs in the archive. A task that has been touched since it was listed stays open. */
async function closeAll({ workspace, say }: Invocation, tasks: readonly Task[]): Promise<string[]> {
  const onProgress = progressReporter(say.close.progress);
  const closed: string[] = [];
  for (let start = 0; start < tasks.length; start += BATCH) {
    const batch = tasks.slice(start, start + BATCH);
    const done = await workspace.within({}, async (context) => {
      const slugs: string[] = [];
      for (const listed of batch) {
        const task = await context.tx.findOpen(listed.slug);
        if (task && task.updated_at === listed.updated_at) slugs.push((await closeTask(context, task)).slug);
      }
      return slugs;
    });
    closed.push(...done);
    onProgress(start + batch.length, tasks.length);
  }
  return closed;
}
