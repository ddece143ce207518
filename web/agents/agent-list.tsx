import type { Agents } from "../../src/projects/routes/wire.js";
import { usePage } from "../shell/page.js";
import { sessionRoute } from "../shell/route.js";
import { AgentName } from "./agent-name.js";
import { AgentState, toneOf } from "./agent-state.js";

/** A session that has ended is shown only while no other has taken over. */
export function AgentList({ agents, unnamed }: { agents: Agents; unnamed?: boolean }) {
  const { m, linkTo } = usePage();
  const live = agents.filter(({ state }) => state !== "ended");
  if (agents.length === 0) return null;
  return (
    <ul class="agents" aria-label={m.agents.heading}>
      {(live.length > 0 ? live : agents.slice(0, 1)).map((agent) => (
        <li key={agent.session} data-tone={toneOf(agent)}>
          <AgentState agent={agent} />
          {!unnamed && (
            <a href={linkTo(sessionRoute(agent.session, agent.task))}>
              <AgentName {...agent} />
            </a>
          )}
          {agent.detail && <p class="agent-detail">{agent.detail}</p>}
        </li>
      ))}
    </ul>
  );
}
