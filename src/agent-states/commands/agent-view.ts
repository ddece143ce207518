import type { Invocation } from "../../cli/invocation.js";
import { type Cell, table } from "../../cli/terminal.js";
import { oneLine } from "../../text/lines.js";
import { AGENT_MESSAGES, howLong, stateLabel } from "../messages.js";
import { type AgentStatus, sessionLabel } from "../rules/status.js";

const MAX_DETAIL = 80;

/** A line for each agent. Of those that have ended, only the last is shown. */
export function agentTable({ paint, language }: Invocation, agents: readonly AgentStatus[]): string {
  const words = AGENT_MESSAGES[language];
  const tint = { waiting: paint.yellow, failed: paint.red, working: paint.green, idle: String, ended: paint.dim };
  const lastEnded = agents.find(({ state }) => state === "ended");
  return table(
    agents
      .filter((agent) => agent.state !== "ended" || agent === lastEnded)
      .map((agent): Cell[] => [
        [stateLabel(agent, words), tint[agent.state]],
        howLong(agent.since, new Date(), words),
        [`${agent.host ?? ""} ${sessionLabel(agent)}`, paint.dim],
        [agent.task ?? "", paint.cyan],
        oneLine(agent.detail ?? "", MAX_DETAIL),
      ]),
  );
}
