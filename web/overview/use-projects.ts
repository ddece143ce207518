import { needsUser } from "../../src/agent-states/rules/status.js";
import type { Info } from "../../src/http/wire.js";
import type { Overview } from "../../src/projects/routes/wire.js";
import { useLive } from "../client/use-live.js";

/** Asks about every project, whichever the page is on. */
export const EVERY_PROJECT = { project: undefined, scope: undefined };

export type Projects = ReturnType<typeof useProjects>;

/** All of the server's projects, and the agents in them that need the user. A server of chats has none. */
export function useProjects(info: Info | undefined) {
  const endpoint = info && !info.chats ? "overview" : undefined;
  const { data, error } = useLive<Overview>(endpoint, EVERY_PROJECT, { everywhere: true });
  return { data, error, needing: data?.projects.flatMap(({ agents }) => agents.filter(needsUser)) ?? [] };
}
