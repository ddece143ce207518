import { Fragment } from "preact";
import { useState } from "preact/hooks";
import type { ActivityItem } from "../../src/http/wire.js";
import type { Agents } from "../../src/projects/routes/wire.js";
import { AgentBadge } from "../agents/agent-name.js";
import { useLive } from "../client/use-live.js";
import { usePage } from "../shell/page.js";
import { Icon } from "../ui/icon.js";
import { ErrorNotice } from "../ui/notice.js";
import { Panel } from "../ui/panel.js";

const RECENT = 12;

/** Of one `session`, or else of the whole project. */
export function ActivityPanel({ session, agents }: { session?: string; agents: Agents }) {
  const { m, format } = usePage();
  const { data, error } = useLive<ActivityItem[]>("activity", { of: session });
  const [all, setAll] = useState(false);
  const items = data ?? [];
  const shown = items.slice(all ? 0 : -RECENT).reverse();
  const days = shown.map(({ at }) => (at ? format.day(at) : m.archive.undated));

  return (
    <Panel heading={m.activity.heading}>
      <ErrorNotice error={error} />
      {data?.length === 0 && <p class="empty">{m.activity.none}</p>}
      <ol class="activity">
        {shown.map((item, index) => (
          <Fragment key={`${item.at ?? item.ts} ${item.session} ${item.kind} ${item.detail}`}>
            {days[index] !== days[index - 1] && <li class="day">{days[index]}</li>}
            <Entry item={item} agents={!session || item.worker ? agents : undefined} />
          </Fragment>
        ))}
      </ol>
      {items.length > RECENT && (
        <button type="button" class="quiet wide" onClick={() => setAll(!all)}>
          {all ? m.activity.less : m.activity.more}
        </button>
      )}
    </Panel>
  );
}

/** With `agents`, the line says whose it is. */
function Entry({ item, agents }: { item: ActivityItem; agents?: Agents }) {
  const { kind, tool, detail, outcome, at, ts, session, worker } = item;
  const { m, format } = usePage();
  const label = kind === "tool" && tool ? tool : m.activity.kinds[kind];
  const isMode = kind === "mode" && (detail === "plan" || detail === "build");
  return (
    <li data-kind={kind}>
      <Icon name={kind} />
      <div class="what">
        <b>{label}</b>
        {kind === "denial" && tool && <b>{tool}</b>}
        {outcome === "failure" && <span class="badge danger">{m.activity.failed}</span>}
        {agents && (worker ?? session) && <AgentBadge session={session} worker={worker} agents={agents} />}
      </div>
      <time dateTime={at}>{at ? format.timeWithSeconds(at) : ts}</time>
      <p title={detail}>{isMode ? m.mode.names[detail] : detail}</p>
    </li>
  );
}
