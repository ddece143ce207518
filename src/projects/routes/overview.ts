import { Hono } from "hono";
import { agentStatuses, type TranscriptReader } from "../../agent-states/statuses.js";
import { type Env, within } from "../../http/request.js";
import { summariseProjects } from "../overview.js";
import type { Projects } from "../projects.js";
import type { Agents, Overview } from "./wire.js";

export function overviewRoutes(projects: Projects, read: TranscriptReader): Hono<Env> {
  return new Hono<Env>()
    .get("/agents", async (c) => c.json((await within(c, (context) => agentStatuses(context, read))) satisfies Agents))
    .get("/overview", async (c) => {
      const all = await projects.list();
      const summaries = await summariseProjects(all, c.var.workspace, read);
      return c.json({ project: all[0].id, projects: summaries } satisfies Overview);
    });
}
