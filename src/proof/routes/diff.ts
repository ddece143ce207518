import { Hono } from "hono";
import { type Env, pickedTask, within } from "../../http/request.js";
import type { DiffView } from "../../http/wire.js";
import { todoRef } from "../../task/rules/todo-schema.js";
import { truncate } from "../../text/lines.js";
import type { Context } from "../../workspace/context.js";
import { diffOf } from "../diff.js";
import { taskToReview } from "../reviewed-task.js";

const MAX_PATCH = 200_000;

export function diffRoutes(): Hono<Env> {
  return new Hono<Env>().get("/diff", async (c) =>
    c.json(await within(c, (context) => diffView(context, pickedTask(c), c.req.query("step")))),
  );
}

async function diffView(context: Context, slug?: string, step?: string): Promise<DiffView> {
  const task = await taskToReview(context, slug);
  const { files, skipped, patch } = await diffOf(context, task, step ? todoRef.read(step, "step") : undefined);
  const text = patch.toString("utf8", 0, 4 * MAX_PATCH);
  return { files, skipped, patch: truncate(text, MAX_PATCH), is_cut: text.length > MAX_PATCH };
}
