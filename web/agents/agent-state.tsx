import { type AgentStatus, needsUser } from "../../src/agent-states/rules/status.js";
import type { Messages } from "../messages/index.js";
import { usePage } from "../shell/page.js";
import { useClock } from "../ui/use-clock.js";

const MINUTE_MS = 60_000;

/** What an agent is doing, and for how long. One that has ended says when. */
export function AgentState({ agent }: { agent: AgentStatus }) {
  const { m, format } = usePage();
  const lasted = useTimeSince(agent.since);
  return (
    <span class="agent-state" data-state={agent.state}>
      {stateName(agent, m)}{" "}
      <time dateTime={agent.since} title={m.agents.since(format.moment(agent.since))}>
        {agent.state === "ended" ? format.dateAndTime(agent.since) : lasted}
      </time>
    </span>
  );
}

export function stateName({ state, waiting_for, stopped }: AgentStatus, m: Messages): string {
  if (stopped) return m.run.states.stopped;
  return waiting_for ? m.agents.waitingFor[waiting_for] : m.agents.states[state];
}

/** Only an agent that needs the user gives its surroundings a colour. */
export function toneOf(agent: AgentStatus): string | undefined {
  return needsUser(agent) ? agent.state : undefined;
}

/** A running time. A `coarse` one counts whole minutes, and is empty for the first. */
export function useTimeSince(since: string | undefined, { coarse = false } = {}): string {
  const { m, format } = usePage();
  return useClock((now) => {
    const elapsed = now - Date.parse(since ?? "");
    if (!since || (coarse && elapsed < MINUTE_MS)) return "";
    const minutes = Math.floor(elapsed / MINUTE_MS);
    return minutes > 0 && minutes < 60 ? m.units.minutes(minutes) : format.duration(elapsed);
  });
}
