import { Hono } from "hono";
import { TaskkeelError } from "../../errors/errors.js";
import { type ArchiveQueries, archiveOfAllChats } from "../../http/chats.js";
import { type Env, type RequestContext, within } from "../../http/request.js";
import type { Archives, Stats, Tags } from "../../http/wire.js";
import { invalid } from "../../schema/fields.js";
import type { TaskAddress } from "../../store/contract/tasks.js";
import { archivedView } from "../../task/routes/views.js";
import { taskFileName } from "../../task/rules/task.js";
import { checkName } from "../../text/names.js";
import { startOfWeek } from "../../text/time.js";
import { readArguments } from "../../tools/rules/definitions.js";
import type { Context, Runtime } from "../../workspace/context.js";
import { searchTerms } from "../rules/search.js";
import { archivedTask } from "../task-archive.js";

export function archiveRoutes(chats: boolean): Hono<Env> {
  async function archiveShown(c: RequestContext): Promise<Runtime & { archive: ArchiveQueries }> {
    const runtime = await c.var.workspace.runtime();
    const { store, scope } = runtime;
    return { ...runtime, archive: chats && scope === "" ? archiveOfAllChats(store) : store.index(scope) };
  }

  return new Hono<Env>()
    .get("/archives", async (c) => {
      const { archive, config, m } = await archiveShown(c);
      // irmia took a number that it could not read for one that was not given.
      const number = (name: string): number => Math.max(0, Number(c.req.query(name)?.match(/^\d{1,9}$/)?.[0] ?? 0));
      const { keyword, tag } = readArguments("task_archive", { keyword: c.req.query("q"), tag: c.req.query("tag") });
      const query = {
        tag,
        before: timeIn(c, "before"),
        offset: number("offset"),
        limit: Math.min(number("limit") || Number.POSITIVE_INFINITY, config.archive_list_limit),
      };

      const { items, total } = await (keyword
        ? archive.search({ ...query, terms: searchTerms(keyword) })
        : archive.list(query));
      const has_more = query.offset + items.length < total;
      return c.json({ items: items.map((entry) => archivedTask(entry, m)), total, has_more } satisfies Archives);
    })

    .get("/tags", async (c) => {
      const { archive } = await archiveShown(c);
      return c.json((await archive.tags()) satisfies Tags);
    })

    .get("/stats", async (c) => {
      const { archive, clock } = await archiveShown(c);
      const count = async (since?: string): Promise<number> =>
        (await archive.list({ since, offset: 0, limit: 0 })).total;
      return c.json({
        this_week: await count(startOfWeek(clock()).toISOString()),
        total_archived: await count(),
      } satisfies Stats);
    })

    .get("/archive/:slug/summary", async (c) => {
      const summary = within(c, async (context) => {
        const slug = checkName("slug", c.req.param("slug"));
        const task = await context.tx.findArchived(slug);
        if (!task) throw new TaskkeelError("not_found", (m) => m.unknownTask(slug));
        return archivedView(context, task);
      });
      // irmia answers a failure here with status 200.
      return c.json(await summary.catch((error: unknown) => c.var.workspace.failure(error)));
    })

    .get("/archive/:slug/file/:name", (c) =>
      taskFile(c, async () => ({ place: "archive", slug: checkName("slug", c.req.param("slug")) })),
    );
}

/** Answers in plain text, with irmia's words for its two failures. */
export async function taskFile(
  c: RequestContext,
  findTask: (context: Context) => Promise<TaskAddress | undefined>,
): Promise<Response> {
  try {
    const text = await within(c, async (context) => {
      const file = taskFileName(checkName("file", c.req.param("name") ?? ""));
      const task = await findTask(context);
      return task && context.tx.readFile(task, file);
    });
    return text === undefined ? c.text("file not found", 404) : c.text(text);
  } catch (error) {
    const code = error instanceof TaskkeelError && error.code;
    if (code === "invalid_name") return c.text("invalid name", 400);
    if (code === "not_found") return c.text("file not found", 404);
    throw error;
  }
}

/** In the form that the stores compare. */
export function timeIn(c: RequestContext, name: string): string | undefined {
  const given = c.req.query(name);
  if (given && Number.isNaN(Date.parse(given))) throw invalid((m) => m.mustBeTime(name));
  return given ? new Date(given).toISOString() : undefined;
}
