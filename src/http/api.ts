import { Hono } from "hono";
import { streamSSE } from "hono/streaming";
import { readEvent } from "../events/event-schema.js";
import { checkName } from "../text/names.js";
import { withTaskNamed } from "../tools/rules/task-name.js";
import { VERSION } from "../version.js";
import { modeField, switchMode } from "../plan-mode/mode.js";
import { syncPlanFile } from "../plan-file/sync.js";
import { switchEveryScope } from "../plan-mode/scope-modes.js";
import { namedTask } from "../task/binding.js";
import { refreshProof } from "../task/catch-up.js";
import { syncExternalEdits } from "../task/lifecycle.js";
import { archiveRoutes, taskFile } from "../archive/routes/archive.js";
import { summariseChats } from "./chats.js";
import { diffView } from "../proof/routes/diff-view.js";
import { editRoutes } from "../steering/routes/edits.js";
import { type Env, jsonBody, type RequestContext, statusOf, within } from "./request.js";
import { toolRoutes } from "../tools/routes/tools.js";
import { trailView } from "../trail/routes/trail-view.js";
import { activityView, currentView, modeView, shownTask, usageView } from "./views.js";
import type { Info } from "./wire.js";

/** Often enough that no proxy takes a quiet stream for a dead one. */
const HEARTBEAT_MS = 20_000;

/** The routes under `/api`. docs/http.md describes them. */
export function api({ scope, demo, chats }: Pick<Info, "scope" | "demo" | "chats">): Hono<Env> {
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
        folder: workspace.root.project ?? workspace.root.path,
      } satisfies Info);
    })

    .get("/current", async (c) => {
      await syncShownTask(c);
      return c.json(
        await within(c, (context) => currentView(context, pickedTask(c), c.req.query("open") === "newest")),
      );
    })
    .get("/current/file/:name", (c) =>
      taskFile(c, (context) => {
        const slug = pickedTask(c);
        return slug ? namedTask(context, slug) : shownTask(context);
      }),
    )
    .get("/diff", async (c) =>
      c.json(await within(c, (context) => diffView(context, pickedTask(c), c.req.query("step")))),
    )
    .get("/activity", async (c) => c.json(await within(c, activityView)))
    .get("/trail", async (c) => c.json(await within(c, (context) => trailView(context, c.req.query()))))
    .get("/status", async (c) => c.json(await within(c, (context) => usageView(context, pickedTask(c)))))
    .route("/", archiveRoutes(chats))
    .get("/chats", async (c) => (chats ? c.json(await summariseChats(c.var.workspace)) : c.notFound()))

    .get("/mode", async (c) => c.json(await within(c, modeView)))
    .post("/mode", async (c) => {
      try {
        const mode = modeField.read((await jsonBody(c)).mode, "mode");
        const { workspace } = c.var;
        if (chats && workspace.scope === "") await switchEveryScope(await workspace.runtime(), mode);
        else await within(c, (context) => switchMode(context, mode));
        return c.json({ ok: true, mode });
      } catch (error) {
        return c.json(c.var.workspace.failure(error)); // With status 200, as irmia answers.
      }
    })

    .route("/", editRoutes())
    .route("/", toolRoutes())
    .post("/tools/:name", async (c) => {
      const args = withTaskNamed(await jsonBody(c), pickedTask(c));
      const reply = await c.var.workspace.call(c.req.param("name"), args, c.var.caller);
      return c.json(reply, reply.ok ? 200 : statusOf(reply.code));
    })
    .post("/events", async (c) =>
      c.json(await c.var.workspace.handle(readEvent({ ...c.var.caller, ...(await jsonBody(c)) }))),
    )

    .get("/stream", async (c) => {
      const { workspace } = c.var;
      // A page has to hear that a broken config has been mended.
      const { store, scope } = await workspace.lenientRuntime();
      return streamSSE(c, async (stream) => {
        const announce = (): void => void stream.writeSSE({ data: "changed" });
        const stops = [store.watch(scope, announce), workspace.watchConfig(announce)];
        const heartbeat = setInterval(() => void stream.write(":\n\n"), HEARTBEAT_MS);
        announce();
        await new Promise<void>((resolve) => stream.onAbort(resolve));
        clearInterval(heartbeat);
        for (const stop of stops) stop();
      });
    });
}

function pickedTask(c: RequestContext): string | undefined {
  const slug = c.req.query("task");
  return slug ? checkName("task", slug) : undefined;
}

/** Catches up with an editor's changes, as a tool call would. The read that follows reports any damage. */
async function syncShownTask(c: RequestContext): Promise<void> {
  await within(c, async (context) => {
    const task = await shownTask(context, pickedTask(c));
    if (task) await refreshProof(context, await syncExternalEdits(context, await syncPlanFile(context, task)));
  }).catch(() => undefined);
}
