import { Hono } from "hono";
import { taskFile } from "../../archive/routes/archive.js";
import { type Env, pickedTask, type RequestContext, within } from "../../http/request.js";
import { syncPlanFile } from "../../plan-file/sync.js";
import { namedTask } from "../binding.js";
import { refreshProof } from "../catch-up.js";
import { syncExternalEdits } from "../lifecycle.js";
import { currentView, shownTask } from "./views.js";

export function taskRoutes(): Hono<Env> {
  return new Hono<Env>()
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
    );
}

/** Catches up with an editor's changes, as a tool call would. The read that follows reports any damage. */
async function syncShownTask(c: RequestContext): Promise<void> {
  await within(c, async (context) => {
    const task = await shownTask(context, pickedTask(c));
    if (task) await refreshProof(context, await syncExternalEdits(context, await syncPlanFile(context, task)));
  }).catch(() => undefined);
}
