import { Hono } from "hono";
import { streamSSE } from "hono/streaming";
import { archiveRoutes } from "../archive/routes/archive.js";
import { readEvent } from "../events/event-schema.js";
import { modeRoutes } from "../plan-mode/routes/mode.js";
import type { Projects } from "../projects/projects.js";
import { diffRoutes } from "../proof/routes/diff.js";
import { runRoutes } from "../run/routes/run.js";
import { sessionRoutes } from "../session/routes/session.js";
import { sessionPageRoutes } from "../session/routes/sessions.js";
import { editRoutes } from "../steering/routes/edits.js";
import { taskRoutes } from "../task/routes/current.js";
import { watchPlanFiles } from "../task/routes/plan-file.js";
import { toolRoutes } from "../tools/routes/tools.js";
import { trailRoutes } from "../trail/routes/trail.js";
import { VERSION } from "../version.js";
import { summariseChats } from "./chats.js";
import { type Env, jsonBody } from "./request.js";
import type { Info } from "./wire.js";

/** Often enough that no proxy takes a quiet stream for a dead one. */
const HEARTBEAT_MS = 20_000;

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

    .get("/stream", async (c) => {
      const { workspace } = c.var;
      // A page has to hear that a broken config has been mended.
      const { store, scope } = await workspace.lenientRuntime();
      return streamSSE(c, async (stream) => {
        const aborted = new Promise<void>((resolve) => stream.onAbort(resolve));
        const announce = (): void => void stream.writeSSE({ data: "changed" });
        const stops = [
          store.watch(scope, announce),
          workspace.watchConfig(announce),
          await watchPlanFiles(workspace, announce),
        ];
        const heartbeat = setInterval(() => void stream.write(":\n\n"), HEARTBEAT_MS);
        announce();
        await aborted;
        clearInterval(heartbeat);
        for (const stop of stops) stop();
      });
    });
}
