import type { Invocation } from "../../cli/invocation.js";
import { report } from "../../cli/invocation.js";
import { printable } from "../../cli/terminal.js";
import { findTaskToRead } from "../../task/binding.js";
import { slugToShow } from "../../task/commands/status.js";
import { isOpen } from "../../task/rules/task.js";
import { defaultTrail, sessionWithSlug, taskTrail, trailForBrief } from "../../trail/lookup.js";
import { isTrailSlug } from "../../trail/rules/entry.js";
import type { Context } from "../../workspace/context.js";
import { loadBrief } from "../load-brief.js";

export async function showBrief(invocation: Invocation): Promise<void> {
  const { workspace } = invocation;
  const caller = { session: await namedSession(invocation) };
  const slug = await slugToShow(invocation);
  const reply = await workspace.call("task_list", { action: "status", workspace_slug: slug }, caller);
  const text = reply.ok && (await workspace.within(caller, (context) => briefWithItsTrail(context, slug)));
  report(invocation, text ? { ...reply, text } : reply, (brief) => printable(brief.text));
}

/** People know a session by the slug of its trail, which is what `taskkeel trail` lists. */
async function namedSession({ workspace, flags: { session } }: Invocation): Promise<string | undefined> {
  if (!session || !isTrailSlug(session)) return session;
  return (await workspace.within({}, ({ tx }) => sessionWithSlug(tx, session))) ?? session;
}

/** With no session to go by, it is the task's part of the trail, or else the newest trail. */
async function briefWithItsTrail(context: Context, slug?: string): Promise<string | undefined> {
  const found = await findTaskToRead(context, slug);
  const task = found && isOpen(found) ? found : undefined;
  const trail = await (context.caller.session
    ? trailForBrief(context)
    : task
      ? taskTrail(context, task)
      : defaultTrail(context));
  return trail.entries.length > 0 && (task || !slug) ? loadBrief(context, task, { trail }) : undefined;
}
