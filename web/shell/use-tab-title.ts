import { useEffect } from "preact/hooks";
import { type AgentStatus, needsUser } from "../../src/agent-states/rules/status.js";
import { stateName, useTimeSince } from "../agents/agent-state.js";
import { usePage } from "./page.js";

/** Lets a tab in the background show how the `agent` that matters most stands, and how many others need the user. */
export function useTabTitle(title: string, agent?: AgentStatus) {
  const { m, route, projects } = usePage();
  const time = useTimeSince(agent?.state === "ended" ? undefined : agent?.since, { coarse: true });
  const state = agent && [needsUser(agent) && "●", stateName(agent, m), time].filter(Boolean).join(" ");
  const others = route.view === "overview" ? [] : projects.needing.filter(({ session }) => session !== agent?.session);
  const count = others.length > 0 ? `(${others.length}) ` : "";
  const whole = count + [state, title, "Taskkeel"].filter(Boolean).join(" · ");
  useEffect(() => {
    document.title = whole;
    return () => {
      document.title = "Taskkeel";
    };
  }, [whole]);
}
