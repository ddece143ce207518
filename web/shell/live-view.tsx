import { useRef } from "preact/hooks";
import type { Info } from "../../src/http/wire.js";
import type { Agents } from "../../src/projects/routes/wire.js";
import type { SessionSummary } from "../../src/session/routes/wire.js";
import { useLive } from "../client/use-live.js";
import { ActivityPanel } from "../monitor/activity-panel.js";
import { TrailPanel } from "../monitor/trail-panel.js";
import { UsagePanel } from "../monitor/usage-panel.js";
import { WithRun } from "../run/step-run.js";
import { SessionPage } from "../session/session-page.js";
import { SessionPicker } from "../session/session-picker.js";
import { CurrentTask } from "../task/current-task.js";
import { usePage } from "./page.js";
import { useShownTask } from "./use-shown-task.js";

interface Company {
  sessions: SessionSummary[];
  agents: Agents;
}

/** A task or a session, under the way to the project's other sessions. */
export function LiveView({ info }: { info: Info }) {
  const { view, session } = usePage().route;
  const [agents, sessions] = [useLive<Agents>("agents"), useLive<SessionSummary[]>("sessions")];
  const company = { agents: agents.data ?? [], sessions: sessions.data ?? [] };
  if (![agents, sessions].every(({ data, error }) => data ?? error)) return null;
  return view === "session" && session ? <OneSession id={session} {...company} /> : <Home info={info} {...company} />;
}

function OneSession({ id, sessions, agents }: Company & { id: string }) {
  return (
    <>
      {sessions.some(({ session }) => session !== id) && (
        <SessionPicker sessions={sessions} agents={agents} shown={id} />
      )}
      <SessionPage key={id} id={id} agents={agents} />
    </>
  );
}

function Home({ info, sessions, agents }: Company & { info: Info }) {
  const shown = useShownTask();
  const { slug, data, error } = shown;
  const hasNoTask = data?.open_count === 0 && !slug && !error;
  const session = useFollowedSession(hasNoTask ? sessions : [], agents);
  if (session) return <OneSession id={session} sessions={sessions} agents={agents} />;
  if (!data && !error) return null;

  const hasOthers = sessions.length > 1 || sessions.some(({ task }) => !task || task !== slug);
  return (
    <>
      {hasOthers && <SessionPicker sessions={sessions} agents={agents} />}
      <div class="columns">
        <div class="stack">
          <WithRun task={slug}>
            <CurrentTask info={info} shown={shown} agents={agents} />
          </WithRun>
          {slug && <TrailPanel key={slug} task={slug} />}
        </div>
        <div class="stack">
          <UsagePanel key={slug} task={slug} agents={agents} />
          <ActivityPanel agents={agents} />
        </div>
      </div>
    </>
  );
}

/** The most urgent session, which stays on the page for as long as it lasts. With none at work it is the newest. */
function useFollowedSession(sessions: SessionSummary[], agents: Agents): string | undefined {
  const kept = useRef<string | undefined>(undefined);
  const atWork = agents.flatMap(({ session, state }) =>
    state !== "ended" && sessions.some((each) => each.session === session) ? session : [],
  );
  kept.current = atWork.find((id) => id === kept.current) ?? atWork[0] ?? sessions[0]?.session;
  return kept.current;
}
