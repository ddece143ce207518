import { Hono } from "hono";
import { agentStatuses } from "../../agent-states/statuses.js";
import { readUnsentEvent } from "../../hosts/registry.js";
import { type Env, within } from "../../http/request.js";
import { summariseProjects } from "../overview.js";
import type { Projects } from "../projects.js";
import type { Agents, Overview } from "./wire.js";

export function overviewRoutes(projects: Projects): Hono<Env> {
  return new Hono<Env>()
    .get("/agents", async (c) => c.json(await within<Agents>(c, (context) => agentStatuses(context, readUnsentEvent))))
    .get("/overview", async (c) => {
      const all = await projects.list();
      const summaries = await summariseProjects(all, c.var.workspace, readUnsentEvent);
      return c.json({ project: all[0].id, projects: summaries } satisfies Overview);
    });
}
