import { useState } from "preact/hooks";
import type { Agents } from "../../src/projects/routes/wire.js";
import type { SessionSummary, SessionView } from "../../src/session/routes/wire.js";
import { workerLabel } from "../../src/task/rules/claims.js";
import { AgentList } from "../agents/agent-list.js";
import { useLive } from "../client/use-live.js";
import { ActivityPanel } from "../monitor/activity-panel.js";
import { RunResult, TrailEntries } from "../monitor/trail-entries.js";
import { UsagePanel } from "../monitor/usage-panel.js";
import { usePage } from "../shell/page.js";
import { sessionRoute } from "../shell/route.js";
import { useTabTitle } from "../shell/use-tab-title.js";
import { ErrorNotice } from "../ui/notice.js";
import { Panel } from "../ui/panel.js";
import { CopyBrief } from "./copy-brief.js";

const PAGE = 50;
const SHOWN_FILES = 12;

/** Give it `id` as its key too, so that it never holds what was loaded for another session. */
export function SessionPage({ id, agents }: { id: string; agents: Agents }) {
  const { m, route } = usePage();
  const [limit, setLimit] = useState(PAGE);
  const { data, error } = useLive<SessionView>("session", { id, limit, from: route.at });
  if (!data || error?.code === "not_found") return <ErrorNotice error={error} />;

  return (
    <div class="columns">
      <div class="stack">
        <ErrorNotice error={error} />
        <Heading session={data} agent={agents.find(({ session }) => session === id)} />
        <div class="pair">
          <Panel heading={m.session.tests}>
            {data.runs.length === 0 && <p class="empty">{m.session.noTests}</p>}
            <ul class="session-work">
              {data.runs.map((run) => (
                <li key={run.at + run.command}>
                  <RunResult run={run} />
                </li>
              ))}
            </ul>
          </Panel>
          <EditedFiles files={data.files} />
        </div>
        <Panel heading={m.session.conversation}>
          {data.total === 0 && <p class="empty">{m.session.noTrail}</p>}
          <TrailEntries {...data} found={route.at} onMore={() => setLimit(data.entries.length + PAGE)} />
        </Panel>
      </div>
      <div class="stack">
        <UsagePanel session={id} agents={agents} />
        <ActivityPanel session={id} agents={agents} />
      </div>
    </div>
  );
}

function Heading({ session, agent }: { session: SessionView; agent?: Agents[number] }) {
  const { m, format, linkTo } = usePage();
  const title = session.request ?? m.session.untitled;
  useTabTitle(title, agent);
  return (
    <div class="task-heading session-heading">
      <h1 data-testid="session-title">{title}</h1>
      {session.total > 0 && <CopyBrief id={session.session} />}
      <div class="facts">
        {session.agent && <b>{session.agent}</b>}
        <code title={session.session}>{workerLabel(session.session)}</code>
        {session.branch && (
          <code class="badge" title={m.session.branch}>
            {session.branch}
          </code>
        )}
        <span>{m.session.lastActive(format.moment(session.updated_at))}</span>
      </div>
      {agent && <AgentList agents={[agent]} unnamed />}
      <dl class="session-links">
        {session.task && (
          <>
            <dt>{m.shell.views.task}</dt>
            <dd>
              <a href={linkTo({ view: "task", task: session.task })}>{session.task_title || session.task}</a>
            </dd>
          </>
        )}
        {session.continues && <ChainLink label={m.session.continues} other={session.continues} />}
        {session.continued_by.map((other) => (
          <ChainLink key={other.session} label={m.session.continuedBy} other={other} />
        ))}
      </dl>
    </div>
  );
}

function ChainLink({ label, other }: { label: string; other: SessionSummary }) {
  const { format, linkTo } = usePage();
  return (
    <>
      <dt>{label}</dt>
      <dd>
        <a href={linkTo(sessionRoute(other.session))}>
          {other.agent} {workerLabel(other.session)} · {format.dateAndTime(other.started_at)}
        </a>
      </dd>
    </>
  );
}

function EditedFiles({ files }: { files: string[] }) {
  const { m } = usePage();
  const [all, setAll] = useState(false);
  return (
    <Panel heading={m.session.files}>
      {files.length === 0 && <p class="empty">{m.session.noFiles}</p>}
      <ul class="session-work">
        {files.slice(0, all ? undefined : SHOWN_FILES).map((path) => (
          <li key={path}>
            <code>{path}</code>
          </li>
        ))}
      </ul>
      {files.length > SHOWN_FILES && (
        <button type="button" class="quiet wide" onClick={() => setAll(!all)}>
          {all ? m.activity.less : m.session.allFiles(files.length)}
        </button>
      )}
    </Panel>
  );
}
