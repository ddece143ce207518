import { Hono } from "hono";
import { TaskkeelError } from "../../errors/errors.js";
import { ignoring } from "../../errors/expected.js";
import { type Env, jsonBody, type RequestContext, within } from "../../http/request.js";
import { rememberBeforeEdit } from "../../session/caller-memory.js";
import { sha256 } from "../../store/encoding.js";
import { namedTask } from "../../task/binding.js";
import { type Task, taskFileName } from "../../task/rules/task.js";
import { checkName } from "../../text/names.js";
import type { Context } from "../../workspace/context.js";
import { editNote, makeChange, undoChange } from "../user-changes.js";
import { bringTaskBack, checkpointTask, completeTask, editTask, rollBackTask } from "../user-edits.js";
import type { FileView } from "./wire.js";

/** What a person does to a task. */
export function editRoutes(): Hono<Env> {
  return new Hono<Env>()
    .get("/file", async (c) => c.json(await within(c, (context) => fileView(context, c.req.query()))))
    .post("/change", (c) => applyUserEdit(c, makeChange))
    .post("/undo", (c) => applyUserEdit(c, undoChange))
    .post("/edit", (c) => applyUserEdit(c, editTask))
    .post("/note", (c) => applyUserEdit(c, editNote))
    .post("/checkpoint", (c) => applyUserEdit(c, checkpointTask))
    .post("/rollback", (c) => applyUserEdit(c, rollBackTask))
    .post("/reopen", (c) => applyUserEdit(c, bringTaskBack))
    .post("/complete", (c) => applyUserEdit(c, completeTask));
}

/** A person's change is never a session's own, so that every session is told of it. */
async function applyUserEdit(c: RequestContext, change: typeof makeChange): Promise<Response> {
  const body = await jsonBody(c);
  await c.var.workspace.within({}, async (context) => {
    // The change itself reports a task that is misnamed or cannot be read.
    const named = async (): Promise<Task | undefined> => context.tx.findOpen(checkName("task", String(body.task)));
    await rememberBeforeEdit(context, await named().catch(ignoring(TaskkeelError)));
    await change(context, body);
  });
  return c.json({ ok: true });
}

async function fileView(context: Pick<Context, "tx">, query: Record<string, string>): Promise<FileView> {
  const slug = checkName("task", query.task ?? "");
  const name = taskFileName(checkName("name", query.name ?? ""));
  const inArchive = { place: "archive", slug } as const;
  // The notes of an archived task whose state is damaged can still be read.
  const task = await (query.archived
    ? context.tx.findArchived(slug).catch(ignoring(TaskkeelError))
    : namedTask(context, slug));
  const text = (await context.tx.readFile(task ?? inArchive, name)) ?? "";
  const digest = sha256(text).toString("base64url");
  return { task: task && { id: task.id, slug, title: task.title }, digest, ...(digest !== query.digest && { text }) };
}
