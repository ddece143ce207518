import type { AgentStatus } from "../agent-states/rules/status.js";
import { byMostUrgent } from "../agent-states/rules/status-of.js";
import { agentStatuses, type TranscriptReader } from "../agent-states/statuses.js";
import type { Language } from "../messages/language.js";
import { summarise } from "../task/binding.js";
import { recentOpenTasks } from "../task/open-tasks.js";
import type { OpenTask } from "../tools/rules/api.js";
import type { WorkspaceService } from "../workspace/service.js";
import type { Project } from "./projects.js";

export interface ProjectSummary extends Omit<Project, "open"> {
  agents: AgentStatus[];
  open: OpenTask[];
  open_count: number;
  error?: string;
}

/** Those that need the user first. One that cannot be read says why, and does not hide the others. */
export async function summariseProjects(
  projects: readonly Project[],
  asker: WorkspaceService,
  readTranscript: TranscriptReader,
): Promise<ProjectSummary[]> {
  const language: Language = await asker.language();
  const summary = async ({ open, ...project }: Project): Promise<ProjectSummary> => {
    try {
      return await (await open(language)).with({ language }).within({}, async (context) => {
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
