import type { Agents } from "../../src/projects/routes/wire.js";
import type { SessionSummary } from "../../src/session/routes/wire.js";
import { workerLabel } from "../../src/task/rules/claims.js";
import { AgentState, toneOf } from "../agents/agent-state.js";
import { usePage } from "../shell/page.js";
import { sessionRoute } from "../shell/route.js";

interface SessionPickerProps {
  sessions: SessionSummary[];
  agents: Agents;
  shown?: string;
}

export function SessionPicker({ sessions, agents, shown }: SessionPickerProps) {
  const { m, format, linkTo } = usePage();
  return (
    <nav class="chips session-chips" aria-label={m.session.heading}>
      {sessions.map(({ session, request, agent: name, updated_at }) => {
        const agent = agents.find((each) => each.session === session);
        return (
          <a
            key={session}
            href={linkTo(sessionRoute(session))}
            aria-current={session === shown}
            data-tone={agent && toneOf(agent)}
          >
            <b title={request}>{request ?? `${m.session.untitled} ${workerLabel(session)}`}</b>
            {agent ? <AgentState agent={agent} /> : <small>{format.dateAndTime(updated_at)}</small>}
            <small class="who">{name}</small>
          </a>
        );
      })}
    </nav>
  );
}
