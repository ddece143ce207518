import { useEffect, useRef } from "preact/hooks";
import { noticeFor } from "../../src/agent-states/rules/notice.js";
import type { AgentStatus } from "../../src/agent-states/rules/status.js";
import type { Overview, ProjectOverview } from "../../src/projects/routes/wire.js";
import type { Client } from "../client/client.js";
import { useConnection } from "../client/connection.js";
import { oneAtATime } from "../client/use-live.js";
import { EVERY_PROJECT } from "../overview/use-projects.js";
import { type Page, usePage } from "../shell/page.js";
import { projectRoute, sessionRoute } from "../shell/route.js";
import { stateName } from "./agent-state.js";

/** One tab of all watches and notifies, in view or not. When it closes, the lock passes to another. */
export function useNotifications(on: boolean) {
  const { client } = useConnection();
  const page = useRef(usePage());
  page.current = usePage();

  useEffect(() => {
    if (!on) return;
    const stopped = new AbortController();
    const { signal } = stopped;
    const lead = async () => {
      if (signal.aborted) return;
      const stop = watchAgents(client, (project, agent) => notify(page.current, project, agent));
      await new Promise((resolve) => signal.addEventListener("abort", resolve));
      stop();
    };
    navigator.locks.request("notifications", { signal }, lead).catch(() => undefined);
    return () => stopped.abort();
  }, [on]);
}

/** Calls `onNews` when an agent comes to need the user, or finishes. How things stand at the start is not news. */
function watchAgents(client: Client, onNews: (project: ProjectOverview, agent: AgentStatus) => void): () => void {
  let known: Map<string, AgentStatus> | undefined;
  const onChange = oneAtATime(async () => {
    const overview = await client.get<Overview>("overview", EVERY_PROJECT).catch(() => undefined);
    if (!overview) return;
    const next = new Map(known);
    for (const project of overview.projects) {
      for (const agent of project.agents) {
        const key = `${project.id} ${agent.session}`;
        if (known && isNews(known.get(key), agent)) onNews(project, agent);
        next.set(key, agent);
      }
    }
    known = next;
  });
  return client.stream({ onChange, onConnection() {} }, EVERY_PROJECT);
}

/** A host that exits at the end of its turn may never be seen idle. */
function isNews(before: AgentStatus | undefined, now: AgentStatus): boolean {
  const wasWorking = before?.state === "working";
  return noticeFor(before, now, wasWorking) !== undefined || (wasWorking && now.state === "ended");
}

function notify({ m, go }: Page, project: ProjectOverview, agent: AgentStatus): void {
  const what = agent.state === "idle" ? m.notifications.finished : stateName(agent, m);
  const task = project.open.find(({ slug }) => slug === agent.task)?.title ?? agent.task;
  const who = [agent.host, task].filter(Boolean).join(" · ");
  const notification = new Notification(`${what} · ${project.name}`, {
    body: [who, agent.detail].filter(Boolean).join("\n"),
    tag: `${project.id} ${agent.session} ${agent.since}`,
  });
  notification.onclick = () => {
    focus();
    go({ ...projectRoute(project.id), ...sessionRoute(agent.session, agent.task) });
    notification.close();
  };
}
