import type { Command } from "commander";
import { type Invocation, report } from "../../cli/invocation.js";
import { printable } from "../../cli/terminal.js";
import { transcriptFormat } from "../../hosts/registry.js";
import { findTaskToRead } from "../../task/binding.js";
import { slugToShow } from "../../task/commands/status.js";
import { isOpen } from "../../task/rules/task.js";
import { sessionWithSlug, taskTrail } from "../../trail/lookup.js";
import { isTrailSlug } from "../../trail/rules/entry.js";
import type { Context } from "../../workspace/context.js";
import { briefOfLastWork } from "../carry-on.js";
import { loadBrief } from "../load-brief.js";
import { trailForBrief, withWorkingState } from "../load-trail.js";

export function defineBriefCommand(program: Command, invocation: Invocation): void {
  program
    .command("brief")
    .description(invocation.say.help.brief)
    .action(() => showBrief(invocation));
}

async function showBrief(invocation: Invocation): Promise<void> {
  const { workspace } = invocation;
  const caller = { session: await namedSession(invocation) };
  const slug = await slugToShow(invocation);
  const reply = await workspace.call("task_list", { action: "status", workspace_slug: slug }, caller);
  const isNamed = Boolean(invocation.flags.task ?? caller.session);
  const text = reply.ok && (await workspace.within(caller, (context) => briefWithItsTrail(context, slug, isNamed)));
  report(invocation, text ? { ...reply, text } : reply, (brief) => printable(brief.text));
}

/** People know a session by the slug of its trail, which is what `taskkeel trail` lists. */
async function namedSession({ workspace, flags: { session } }: Invocation): Promise<string | undefined> {
  if (!session || !isTrailSlug(session)) return session;
  return (await workspace.within({}, ({ tx }) => sessionWithSlug(tx, session))) ?? session;
}

/** With no session or task to go by, it is what a new session gets when it is told to carry on. */
async function briefWithItsTrail(
  context: Context,
  slug: string | undefined,
  isNamed: boolean,
): Promise<string | undefined> {
  const lastWork = !isNamed && (await briefOfLastWork({ ...context, source: { transcriptFormat } }));
  if (lastWork) return lastWork;
  const found = await findTaskToRead(context, slug);
  const task = found && isOpen(found) ? found : undefined;
  const trail = context.caller.session
    ? await trailForBrief(context)
    : task && (await withWorkingState(context, await taskTrail(context, task)));
  return trail?.entries.length && (task || !slug) ? loadBrief(context, task, { trail }) : undefined;
}
