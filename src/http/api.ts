import { Hono } from "hono";
import { archiveRoutes } from "../archive/routes/archive.js";
import { readEvent } from "../events/event-schema.js";
import { modeRoutes } from "../plan-mode/routes/mode.js";
import type { Projects } from "../projects/projects.js";
import { overviewRoutes } from "../projects/routes/overview.js";
import { diffRoutes } from "../proof/routes/diff.js";
import { runRoutes } from "../run/routes/run.js";
import { sessionRoutes } from "../session/routes/session.js";
import { sessionPageRoutes } from "../session/routes/sessions.js";
import { editRoutes } from "../steering/routes/edits.js";
import { taskRoutes } from "../task/routes/current.js";
import { toolRoutes } from "../tools/routes/tools.js";
import { trailRoutes } from "../trail/routes/trail.js";
import { VERSION } from "../version.js";
import { summariseChats } from "./chats.js";
import { type Env, jsonBody } from "./request.js";
import { streamChanges } from "./stream.js";
import type { Info } from "./wire.js";

/** The routes under `/api`. docs/http.md describes them. */
export function api({ scope, demo, chats }: Pick<Info, "scope" | "demo" | "chats">, projects: Projects): Hono<Env> {
  return new Hono<Env>()
    .get("/ping", (c) => c.json({ ok: true }))
    .get("/info", async (c) => {
      const { workspace } = c.var;
      const stored = await workspace.runtime().then(
        ({ store }) => store.listScopes(),
        () => [],
      );
      const scopes = [...new Set([scope, "", ...stored])];
      return c.json({
        version: VERSION,
        language: await workspace.language(),
        demo,
        chats,
        scope,
        scopes,
        project: await projects.ownId(),
        folder: workspace.root.project ?? workspace.root.path,
      } satisfies Info);
    })

    .route("/", overviewRoutes(projects))
    .route("/", archiveRoutes(chats))
    .get("/chats", async (c) => (chats ? c.json(await summariseChats(c.var.workspace)) : c.notFound()))

    .route("/", taskRoutes())
    .route("/", diffRoutes())
    .route("/", sessionRoutes())
    .route("/", sessionPageRoutes())
    .route("/", runRoutes())
    .route("/", trailRoutes())
    .route("/", modeRoutes(chats))
    .route("/", editRoutes())
    .route("/", toolRoutes())
    .post("/events", async (c) =>
      c.json(await c.var.workspace.handle(readEvent({ ...c.var.caller, ...(await jsonBody(c)) }))),
    )
    .get("/stream", (c) => streamChanges(c, projects));
}
