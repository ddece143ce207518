import { Hono } from "hono";
import type { Env } from "../../http/request.js";
import { within } from "../../http/request.js";
import type { TrailView } from "../../http/wire.js";
import { integer, readFields, safeName } from "../../schema/fields.js";
import { namedTask } from "../../task/binding.js";
import type { Context } from "../../workspace/context.js";
import { defaultTrail, listTrails, taskTrail, trailWithSlug } from "../lookup.js";
import { isTrailSlug, type TrailEntry } from "../rules/entry.js";

const QUERY = { slug: safeName, task: safeName, limit: integer(1) };
const DEFAULT_LIMIT = 200;

export function trailRoutes(): Hono<Env> {
  return new Hono<Env>().get("/trail", async (c) =>
    c.json(await within(c, (context) => trailView(context, c.req.query()))),
  );
}

async function trailView(
  context: Pick<Context, "tx" | "caller" | "session">,
  query: Record<string, string>,
): Promise<TrailView> {
  const { slug: named, task, limit = DEFAULT_LIMIT } = readFields(QUERY, query).values;
  const { slug, entries } = named
    ? { slug: named, entries: await entriesAt(context, named) }
    : await (task ? taskTrail(context, await namedTask(context, task)) : defaultTrail(context));
  return { slug, entries: entries.slice(-limit), total: entries.length, trails: await listTrails(context.tx) };
}

async function entriesAt(
  context: Pick<Context, "tx" | "caller" | "session">,
  slug: string,
): Promise<readonly TrailEntry[]> {
  const { tx } = context;
  if (await tx.isArchived(slug)) return tx.readTaskTrail({ place: "archive", slug });
  return isTrailSlug(slug)
    ? trailWithSlug(tx, slug)
    : (await taskTrail(context, await namedTask(context, slug))).entries;
}
