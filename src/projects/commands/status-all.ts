import { homedir } from "node:os";
import { agentTable } from "../../agent-states/commands/agent-view.js";
import { type Invocation, report } from "../../cli/invocation.js";
import { printable, table } from "../../cli/terminal.js";
import { readUnsentEvent } from "../../hosts/registry.js";
import { withoutColours } from "../../process/program-output.js";
import { invalid } from "../../schema/fields.js";
import { openTaskRow } from "../../task/commands/status.js";
import { joinLines } from "../../text/lines.js";
import { summariseProjects } from "../overview.js";
import { listedProjects } from "../project-list.js";
import { Projects } from "../projects.js";
import type { ProjectOverview } from "../routes/wire.js";

const SHOWN_TASKS = 5;

export async function showAllProjects(invocation: Invocation): Promise<void> {
  const { workspace, flags, say, paint } = invocation;
  if (flags.task || flags.session) throw invalid(() => say.agents.allTakesNoTask);
  const all = new Projects(workspace, homedir());
  const summaries = await summariseProjects(await all.list(), workspace, readUnsentEvent);
  await all.close();

  const isActive = ({ agents, open_count, error }: ProjectOverview): boolean =>
    agents.length + open_count > 0 || !!error;
  // The folder that the command is run in may be no project at all.
  const listed = new Set(listedProjects(homedir()).map(({ id }) => id));
  const projects = summaries.filter((project) => listed.has(project.id) || isActive(project));
  const quiet = projects.filter((project) => !isActive(project)).length;
  const text = [
    ...projects.filter(isActive).map((project) => projectView(invocation, project)),
    ...(quiet > 0 ? [paint.dim(say.agents.quietProjects(quiet))] : []),
  ].join("\n\n");
  report(invocation, { ok: true, text: withoutColours(text), projects }, () => text || say.agents.noProjects);
}

function projectView(invocation: Invocation, project: ProjectOverview): string {
  const { paint, say } = invocation;
  const tasks = project.open.slice(0, SHOWN_TASKS);
  const body = joinLines(
    project.error && paint.red(printable(project.error)),
    agentTable(invocation, project.agents),
    table(tasks.map((task) => openTaskRow(invocation, task))),
    project.open_count > tasks.length && paint.dim(say.close.unlisted(project.open_count - tasks.length)),
  );
  const heading = table([
    [
      [project.name, paint.bold],
      [project.folder, paint.dim],
    ],
  ]);
  return `${heading}\n${body.replace(/^/gm, "  ")}`;
}
