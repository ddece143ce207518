import { Hono } from "hono";
import { streamSSE } from "hono/streaming";
import { agentStatuses, type TranscriptReader } from "../../agent-states/statuses.js";
import { type Env, within } from "../../http/request.js";
import { watchPlanFiles } from "../../task/routes/plan-file.js";
import { summariseProjects } from "../overview.js";
import type { Projects } from "../projects.js";
import { watchProjects } from "../watch-projects.js";
import type { Agents, Overview } from "./wire.js";

/** Often enough that no proxy takes a quiet stream for a dead one. */
const HEARTBEAT_MS = 20_000;

/** docs/http.md describes these. */
export function overviewRoutes(projects: Projects, read: TranscriptReader = async () => undefined): Hono<Env> {
  return new Hono<Env>()
    .get("/agents", async (c) => c.json((await within(c, (context) => agentStatuses(context, read))) satisfies Agents))
    .get("/overview", async (c) => {
      const all = await projects.list();
      const summaries = await summariseProjects(all, c.var.workspace, read);
      return c.json({ project: all[0].id, projects: summaries } satisfies Overview);
    })
    .get("/stream", async (c, next) => {
      if (c.req.query("all") !== "1") return next();
      return streamSSE(c, async (stream) => {
        const aborted = new Promise<void>((resolve) => stream.onAbort(resolve));
        const announce = (isElsewhere = false): void =>
          void stream.writeSSE({ data: isElsewhere ? "elsewhere" : "changed" });
        const stop = await watchProjects(projects, c.var.workspace, read, announce);
        const stopPlanFiles = await watchPlanFiles(c.var.workspace, announce);
        const heartbeat = setInterval(() => void stream.write(":\n\n"), HEARTBEAT_MS);
        announce();
        await aborted;
        clearInterval(heartbeat);
        stop();
        stopPlanFiles();
      });
    });
}
