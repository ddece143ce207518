import { agentTable } from "../../agent-states/commands/agent-view.js";
import { agentStatuses } from "../../agent-states/statuses.js";
import { type Invocation, report, warn } from "../../cli/invocation.js";
import { type Cell, printable, table } from "../../cli/terminal.js";
import { skipUnusable } from "../../errors/unusable.js";
import { readUnsentEvent } from "../../hosts/registry.js";
import { rootNotices } from "../../root/commands/root-notices.js";
import { sumOf } from "../../session/rules/usage.js";
import { type Usage, usageOf } from "../../session/token-totals.js";
import { joinLines } from "../../text/lines.js";
import type { ActionData, OpenTask } from "../../tools/rules/api.js";
import { newestOwnTask } from "../binding.js";
import { taskView } from "./task-view.js";

export async function showStatus(invocation: Invocation): Promise<void> {
  const { workspace, caller } = invocation;
  // The call below reports whatever keeps the root from being opened.
  const notices = workspace.runtime().then(rootNotices);
  for (const notice of await notices.catch(() => [])) warn(notice);
  const slug = await slugToShow(invocation);
  const reply = await workspace.call("task_list", { action: "status", workspace_slug: slug }, caller);
  const usage = reply.ok ? await workspace.within(caller, usageOf) : undefined;
  const agents = reply.ok ? await workspace.within({}, (context) => agentStatuses(context, readUnsentEvent)) : [];
  report(invocation, reply.ok ? { ...reply, usage, agents } : reply, (status) => {
    const shown = agentTable(invocation, agents);
    const states = shown && `${invocation.paint.bold(invocation.say.agents.heading)}\n${shown}`;
    const mode = status.mode === "plan" && invocation.paint.yellow(invocation.say.switched.plan);
    const archived = slug && status.status === "idle" && printable(invocation.say.isArchived(slug));
    return [mode, archived || statusView(invocation, status), states, usage && usageView(invocation, usage)]
      .filter(Boolean)
      .join("\n\n");
  });
}

/** With no task or session named, a person is shown the task that was touched last. The call reports any fault. */
export async function slugToShow({ workspace, flags }: Invocation): Promise<string | undefined> {
  if (flags.task || flags.session) return flags.task;
  return (await workspace.within({}, newestOwnTask).catch(skipUnusable))?.slug;
}

function usageView({ say, paint }: Invocation, { month, session }: Usage): string {
  const number = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");
  const text = joinLines(
    sumOf(month) > 0 && say.tokens(number(sumOf(month))),
    session && say.sessionTokens(number(sumOf(session)), number(session.context), number(session.limit)),
  );
  return text && paint.dim(text);
}

function statusView(invocation: Invocation, status: ActionData["status"]): string {
  const { say, paint } = invocation;
  const older = status.open_count - status.open.length;
  const unlisted = older > 0 ? [paint.dim(say.close.unlisted(older))] : [];
  const section = (heading: string, rows: Cell[][]): string[] =>
    rows.length > 0 ? [`${paint.bold(heading)}\n${table(rows)}`] : [];
  const openRow = (task: OpenTask): Cell[] => openTaskRow(invocation, task);

  if (status.status === "active") {
    const others = status.open.filter((task) => task.slug !== status.slug);
    const rules = status.rules.map((rule) => [`- ${rule}`]);
    return [
      taskView(invocation, status),
      ...section(say.rules, rules),
      ...section(say.otherTasks, others.map(openRow)),
      ...unlisted,
    ].join("\n\n");
  }
  const recent = status.recent.map((task): Cell[] => [
    [task.slug, paint.cyan],
    `${task.done}/${task.total - task.cancelled}`,
    task.title,
  ]);
  const open = status.open.length > 0 ? section(say.chooseTask, status.open.map(openRow)) : [say.noTask];
  return [...open, ...unlisted, ...section(say.recentTasks, recent)].join("\n\n");
}

export function openTaskRow({ m, paint }: Invocation, task: OpenTask): Cell[] {
  return [
    [task.slug, paint.cyan],
    task.progress ?? "",
    task.title ?? [task.error ?? "", paint.red],
    [task.checkout ? m.checkoutName(task.checkout) : "", paint.dim],
  ];
}
