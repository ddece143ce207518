import { useCallback } from "preact/hooks";
import type { AgentStatus } from "../../src/agent-states/rules/status.js";
import type { ProjectOverview } from "../../src/projects/routes/wire.js";
import type { SessionSummary } from "../../src/session/routes/wire.js";
import type { OpenTask } from "../../src/tools/rules/api.js";
import { AgentName } from "../agents/agent-name.js";
import { AgentState, toneOf } from "../agents/agent-state.js";
import { useLiveLoad } from "../client/use-live.js";
import { usePage } from "../shell/page.js";
import { projectRoute, sessionRoute } from "../shell/route.js";
import { Notice } from "../ui/notice.js";

/** A row for each agent, in the server's order, and then one for each open task that no agent has. */
export function ProjectCard({ project }: { project: ProjectOverview }) {
  const { m, linkTo } = usePage();
  const { id, name, folder, open, open_count, error } = project;
  const { data: sessions } = useLiveLoad(
    useCallback((client) => client.get<SessionSummary[]>("sessions", { project: id }), [id]),
    { everywhere: true },
  );
  const requestOf = (agent: AgentStatus) => sessions?.find(({ session }) => session === agent.session)?.request;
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
          <Row
            key={`agent ${agent.session}`}
            project={id}
            agent={agent}
            task={taskOf(agent)}
            request={requestOf(agent)}
          />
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
  /** What the agent was first asked. */
  request?: string;
}

function Row({ project, agent, task, request }: RowProps) {
  const { m, linkTo } = usePage();
  const slug = task?.slug ?? agent?.task;
  const detail = agent?.detail ?? task?.error;
  return (
    <li data-tone={agent && toneOf(agent)}>
      <a href={linkTo({ ...projectRoute(project, slug), ...(agent && sessionRoute(agent.session, slug)) })}>
        {agent ? <AgentState agent={agent} /> : <span class="agent-state">{m.overview.noAgent}</span>}
        <span class="what">
          {task || request ? (
            <b>{task ? task.title || slug : request}</b>
          ) : (
            <span class="empty">{slug ?? m.overview.noTask}</span>
          )}{" "}
          <small>{task?.progress}</small>
        </span>
        {agent && <AgentName {...agent} />}
        {detail && <p class="agent-detail">{detail}</p>}
      </a>
    </li>
  );
}
