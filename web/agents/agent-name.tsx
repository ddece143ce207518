import type { AgentStatus } from "../../src/agent-states/rules/status.js";
import type { Agents } from "../../src/projects/routes/wire.js";
import { isRunner } from "../../src/run/rules/runner-name.js";
import { workerLabel } from "../../src/task/rules/claims.js";

/** A run goes by its command, since its other names mean nothing to a person. */
export function workerName(worker: string): string {
  return isRunner(worker) ? "taskkeel run" : workerLabel(worker);
}

/** Such as `claude 3f2a9c01`. The second part is the one that a claimed step shows. */
export function AgentName({ host, session }: Pick<AgentStatus, "host" | "session">) {
  const name = workerName(session);
  return (
    <span class="agent-name" title={session}>
      {host && host !== name && <span>{host} </span>}
      <code>{name}</code>
    </span>
  );
}

/** Says whose something is: a session's, or a worker's within it. */
export function AgentBadge({ session, worker, agents }: { session?: string; worker?: string; agents: Agents }) {
  const host = agents.find((agent) => agent.session === session)?.host;
  return (
    <span class="badge">
      <AgentName host={host} session={worker ?? session ?? ""} />
    </span>
  );
}
