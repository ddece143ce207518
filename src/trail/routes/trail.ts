import { Hono } from "hono";
import { type Env, within } from "../../http/request.js";
import type { TrailView } from "../../http/wire.js";
import { integer, readFields, safeName } from "../../schema/fields.js";
import { chosenTrail, listTrails } from "../lookup.js";

const QUERY = { slug: safeName, task: safeName, limit: integer(1) };
const DEFAULT_LIMIT = 200;

export function trailRoutes(): Hono<Env> {
  return new Hono<Env>().get("/trail", async (c) => {
    const { limit = DEFAULT_LIMIT, ...choice } = readFields(QUERY, c.req.query()).values;
    const view = await within(c, async (context): Promise<TrailView> => {
      const { slug, entries } = await chosenTrail(context, choice);
      return { slug, entries: entries.slice(-limit), total: entries.length, trails: await listTrails(context.tx) };
    });
    return c.json(view);
  });
}
