import { isTrailEntry, newestFirst, type TrailEntry } from "../../trail/rules/entry.js";
import type { TrailStore } from "../contract/trails.js";
import { insertRows, readRows, replaceRows } from "./logs.js";
import type { Scope } from "./scope.js";

/** A trail is a log that is named by its slug. */
export function trailStore(scope: Scope): TrailStore {
  return {
    async listTrails() {
      const sql = `SELECT log, entry FROM taskkeel.logs WHERE scope = $1 AND (log, id) IN (
        SELECT log, max(id) FROM taskkeel.logs WHERE scope = $1 AND log LIKE 'trail-%' GROUP BY log)`;
      const rows = await scope.query<{ log: string; entry: TrailEntry }>(sql, [scope.id]);
      return newestFirst(rows.map(({ log, entry }) => ({ slug: log, updated_at: entry.at })));
    },
    readTrail: async (slug) => (await readRows(scope, slug)).filter(isTrailEntry),
    appendToTrail: (slug, entries) => insertRows(scope, slug, entries),
    replaceTrail: (slug, entries) => replaceRows(scope, slug, entries),
  };
}
