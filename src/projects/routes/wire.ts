import type { AgentStatus } from "../../agent-states/rules/status.js";
import type { OpenTask } from "../../tools/rules/api.js";

// The bodies of the routes that tell of agents and projects. Any route takes `?project=`, which defaults to the server's own.

/** `GET agents`: those of one scope of one project, the ones that need the user first. */
export type Agents = AgentStatus[];

/** `GET overview`: every project, those that need the user first. `GET stream?all=1` announces a change in any. */
export interface Overview {
  /** The id of the project that a request gets if it names none. */
  project: string;
  projects: ProjectOverview[];
}

export interface ProjectOverview {
  /** For `?project=`. */
  id: string;
  name: string;
  folder: string;
  agents: Agents;
  /** The newest of its `open_count` open tasks. */
  open: OpenTask[];
  open_count: number;
  /** Why it cannot be read. */
  error?: string;
}
