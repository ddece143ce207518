import { Hono } from "hono";
import { TaskkeelError } from "../../errors/errors.js";
import { ignoring } from "../../errors/expected.js";
import { type Env, jsonBody, within } from "../../http/request.js";
import { sha256 } from "../../store/encoding.js";
import { namedTask } from "../../task/binding.js";
import { taskFileName } from "../../task/rules/task.js";
import { checkName } from "../../text/names.js";
import type { Context } from "../../workspace/context.js";
import { applyUserEdit, USER_EDITS } from "../user-edits.js";
import type { FileView } from "./wire.js";

/** What a person does to a task. That is never a session's own change, so that every session hears of it. */
export function editRoutes(): Hono<Env> {
  const routes = new Hono<Env>();
  for (const [name, edit] of Object.entries(USER_EDITS)) {
    routes.post(`/${name}`, async (c) => {
      const body = await jsonBody(c);
      await c.var.workspace.within({}, (context) => applyUserEdit(context, edit, body));
      return c.json({ ok: true });
    });
  }
  return routes.get("/file", async (c) => c.json(await within(c, (context) => fileView(context, c.req.query()))));
}

async function fileView(context: Pick<Context, "tx">, query: Record<string, string>): Promise<FileView> {
  const slug = checkName("task", query.task ?? "");
  const name = taskFileName(checkName("name", query.name ?? ""));
  // The notes of an archived task whose state is damaged can still be read.
  const task = await (query.archived
    ? context.tx.findArchived(slug).catch(ignoring(TaskkeelError))
    : namedTask(context, slug));
  const text = (await context.tx.readFile(task ?? { place: "archive", slug }, name)) ?? "";
  const digest = sha256(text).toString("base64url");
  return { task: task && { id: task.id, slug, title: task.title }, digest, ...(digest !== query.digest && { text }) };
}
