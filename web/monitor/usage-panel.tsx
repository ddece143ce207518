import type { Stats, UsageView } from "../../src/http/wire.js";
import type { Agents } from "../../src/projects/routes/wire.js";
import { AgentBadge } from "../agents/agent-name.js";
import { useLive } from "../client/use-live.js";
import { usePage } from "../shell/page.js";
import { sessionRoute } from "../shell/route.js";
import { ErrorNotice } from "../ui/notice.js";
import { Panel } from "../ui/panel.js";
import { Totals } from "../ui/totals.js";
import { ContextChart } from "./context-chart.js";
import { ContextGauge } from "./context-gauge.js";

/** Of a `session`, or of the one that has the `task`. */
export function UsagePanel({ task, session, agents }: { task?: string; session?: string; agents: Agents }) {
  const { m, format, linkTo } = usePage();
  const { data: usage, error } = useLive<UsageView>("status", { task, session });
  const stats = useLive<Stats>("stats");
  if (!usage) return <ErrorNotice error={error} />;

  const { tokens, history } = usage;
  const { compact } = format;
  const totals = {
    [m.usage.session]: tokens.session_total,
    [m.usage.month]: tokens.month_total,
    [m.usage.week]: stats.data?.this_week,
  };

  return (
    <Panel heading={m.usage.heading} aside={<code class="model">{usage.provider}</code>}>
      <ErrorNotice error={error ?? stats.error} />
      {!session && usage.session && (
        <a class="session-link" href={linkTo(sessionRoute(usage.session))}>
          <AgentBadge session={usage.session} agents={agents} />
        </a>
      )}
      {history.length > 0 || tokens.ctx_size > 0 ? (
        <ContextGauge used={tokens.ctx_size} limit={tokens.context_limit} />
      ) : (
        <p class="empty">{m.usage.none}</p>
      )}
      {history.length > 0 && <ContextChart history={history} limit={tokens.context_limit} />}
      <Totals totals={totals} />
      {tokens.session_total > 0 && (
        <small>
          {m.usage.breakdown(compact(tokens.session_in), compact(tokens.session_cached), compact(tokens.session_out))}
        </small>
      )}
    </Panel>
  );
}
