import { listSessions } from "../session/session.js";
import { localMinute } from "../text/time.js";
import type { SearchMatch } from "../tools/rules/api.js";
import { isTrailEntry, searchedText, TRAIL_FILE, trailSlug } from "../trail/rules/entry.js";
import type { Context } from "../workspace/context.js";
import { bestSnippet, holdsEveryTerm, type Term } from "./rules/search.js";

/** Newest first. Trails are few and expire, so they are read through, and no index holds their words. */
export async function searchTrails({ tx, m }: Context, terms: readonly Term[]): Promise<SearchMatch[]> {
  const matches: SearchMatch[] = [];
  for (const { id, state } of await listSessions(tx)) {
    const [slug, updated_at = ""] = [trailSlug(id), state.trail?.at];
    const text = searchedText((await tx.readSessionLog(id)).filter(isTrailEntry));
    if (!holdsEveryTerm([text], terms)) continue;
    const found = bestSnippet({ title: "", todos: "", notes: { [TRAIL_FILE]: text } }, terms);
    matches.push({ slug, title: m.trail.title(localMinute(updated_at)), ...found });
  }
  return matches;
}
