import type { AgentStatus } from "../../src/agent-states/rules/status.js";
import type { ProjectOverview } from "../../src/projects/routes/wire.js";
import type { SessionSummary } from "../../src/session/routes/wire.js";
import type { OpenTask } from "../../src/tools/rules/api.js";
import { AgentName } from "../agents/agent-name.js";
import { AgentState, toneOf } from "../agents/agent-state.js";
import { useLive } from "../client/use-live.js";
import { usePage } from "../shell/page.js";
import { projectRoute, sessionRoute } from "../shell/route.js";
import { Notice } from "../ui/notice.js";

/** A row for each agent, in the server's order, and then one for each open task that no agent has. */
export function ProjectCard({ project }: { project: ProjectOverview }) {
  const { m, linkTo } = usePage();
  const { id, name, folder, open, open_count, error } = project;
  const { data: sessions } = useLive<SessionSummary[]>("sessions", { project: id }, { everywhere: true });
  const taskOf = (agent: AgentStatus) => open.find(({ slug }) => slug === agent.task);
  // A session that has ended matters only as the last to have had a task that is still open.
  const agents = project.agents.filter(
    (agent, _, all) =>
      agent.state !== "ended" || (taskOf(agent) && agent === all.find(({ task }) => task === agent.task)),
  );
  const unattended = open.filter(({ slug }) => !agents.some(({ task }) => task === slug));

  return (
    <section class="panel project" aria-label={folder}>
      <div class="project-head">
        <h2>
          <a href={linkTo(projectRoute(id))}>{name}</a>
        </h2>
        <code>{folder}</code>
      </div>
      {error && <Notice tone="error">{error}</Notice>}
      <ul>
        {agents.map((agent) => (
          <Row key={`agent ${agent.session}`} project={id} agent={agent} task={taskOf(agent)} sessions={sessions} />
        ))}
        {unattended.map((task) => (
          <Row key={task.slug} project={id} task={task} />
        ))}
      </ul>
      {open_count > open.length && <p class="empty">{m.task.older(open_count - open.length)}</p>}
      {!error && agents.length + open.length === 0 && <p class="empty">{m.overview.quiet}</p>}
    </section>
  );
}

interface RowProps {
  project: string;
  agent?: AgentStatus;
  task?: OpenTask;
  sessions?: SessionSummary[];
}

function Row({ project, agent, task, sessions }: RowProps) {
  const { m, linkTo } = usePage();
  const slug = task?.slug ?? agent?.task;
  const title = task ? task.title || slug : sessions?.find(({ session }) => session === agent?.session)?.request;
  const detail = agent?.detail ?? task?.error;
  return (
    <li data-tone={agent && toneOf(agent)}>
      <a href={linkTo({ ...projectRoute(project, slug), ...(agent && sessionRoute(agent.session, slug)) })}>
        {agent ? <AgentState agent={agent} /> : <span class="agent-state">{m.overview.noAgent}</span>}
        <span class="what">
          {title ? <b>{title}</b> : <span class="empty">{slug ?? m.overview.noTask}</span>}{" "}
          <small>{task?.progress}</small>
        </span>
        {agent && <AgentName {...agent} />}
        {detail && <p class="agent-detail">{detail}</p>}
      </a>
    </li>
  );
}
