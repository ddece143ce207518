import { byMostUrgent } from "../agent-states/rules/status-of.js";
import { agentStatuses, type TranscriptReader } from "../agent-states/statuses.js";
import { summarise } from "../task/binding.js";
import { recentOpenTasks } from "../task/open-tasks.js";
import type { WorkspaceService } from "../workspace/service.js";
import type { Project } from "./projects.js";
import type { ProjectOverview } from "./routes/wire.js";

/** Those that need the user first. One that cannot be read says why, and does not hide the others. */
export async function summariseProjects(
  projects: readonly Project[],
  asker: WorkspaceService,
  readTranscript: TranscriptReader,
): Promise<ProjectOverview[]> {
  const language = await asker.language();
  const summary = async ({ open, ...project }: Project): Promise<ProjectOverview> => {
    try {
      return await (await open()).with({ language }).within({}, async (context) => {
        const { tasks, total } = await recentOpenTasks(context);
        const agents = await agentStatuses(context, readTranscript);
        return { ...project, agents, open: summarise(context, tasks), open_count: total };
      });
    } catch (error) {
      return { ...project, agents: [], open: [], open_count: 0, error: asker.failure(error).error };
    }
  };
  return (await Promise.all(projects.map(summary))).sort(
    (a, b) =>
      byMostUrgent(a.agents, b.agents) ||
      Math.sign(b.open_count) - Math.sign(a.open_count) ||
      a.name.localeCompare(b.name),
  );
}
