import { currentMode } from "../plan-mode/mode.js";
import { sumOf } from "../session/rules/usage.js";
import { usageOf } from "../session/token-totals.js";
import {
  type ArchiveEntry,
  LISTED_TAGS,
  type Paging,
  type ResultPage,
  type ScopeIndex,
} from "../store/contract/archive.js";
import type { Store } from "../store/store.js";
import { summarise } from "../task/binding.js";
import { recentOpenTasks } from "../task/open-tasks.js";
import { inOrder } from "../transfer/task-copy.js";
import type { WorkspaceService } from "../workspace/service.js";
import type { ChatSummary } from "./wire.js";

// Where each scope is a chat, the default scope is the operator's view of them all.

const everyScope = async (store: Store): Promise<string[]> => ["", ...(await store.listScopes())];

/** Those with open tasks first. One that cannot be read says why, and does not hide the others. */
export async function summariseChats(workspace: WorkspaceService): Promise<ChatSummary[]> {
  const summary = (scope: string): Promise<ChatSummary> =>
    workspace
      .inScope(scope)
      .within({}, async (context) => {
        const { tasks, total } = await recentOpenTasks(context);
        return {
          scope,
          mode: (await currentMode(context)).mode,
          open: summarise(context, tasks),
          open_count: total,
          archived: (await context.tx.listTasks()).filter(({ place }) => place === "archive").length,
          month_total: sumOf((await usageOf(context)).month),
        };
      })
      .catch((error: unknown) => ({
        scope,
        open: [],
        open_count: 0,
        archived: 0,
        month_total: 0,
        error: workspace.failure(error).error,
      }));
  const chats = await inOrder(await everyScope((await workspace.runtime()).store), summary);
  return chats
    .filter((chat) => chat.scope !== "" || chat.error || chat.open_count + chat.archived + chat.month_total > 0)
    .sort((a, b) => Math.sign(b.open_count) - Math.sign(a.open_count) || a.scope.localeCompare(b.scope));
}

export type ArchiveQueries = Pick<ScopeIndex, "list" | "search" | "tags">;

/** The archives of all chats as one, newest first. Each entry names its scope. */
export function archiveOfAllChats(store: Store): ArchiveQueries {
  async function merged<Query extends Paging, Entry extends ArchiveEntry>(
    query: Query,
    read: (scope: string, query: Query) => Promise<ResultPage<Entry>>,
  ): Promise<ResultPage<Entry>> {
    const end = query.offset + query.limit;
    const pages = await inOrder(await everyScope(store), async (scope) => {
      const { items, total } = await read(scope, { ...query, offset: 0, limit: end });
      return { total, items: items.map((item) => ({ ...item, scope })) };
    });
    // Each chat keeps its own order, which for a search is not by time. Sorting would make the pages overlap.
    const items: Entry[] = [];
    const timeOf = (queue: Entry[]): number => (queue[0] ? Date.parse(queue[0].completed_at) || 0 : -1);
    const queues: Entry[][] = pages.map((page) => page.items);
    while (items.length < end) {
      const next = queues.reduce((newest, queue) => (timeOf(queue) > timeOf(newest) ? queue : newest)).shift();
      if (!next) break;
      items.push(next);
    }
    return { items: items.slice(query.offset), total: pages.reduce((sum, { total }) => sum + total, 0) };
  }

  return {
    list: (query) => merged(query, (scope, each) => store.index(scope).list(each)),
    search: (query) => merged(query, (scope, each) => store.index(scope).search(each)),
    async tags() {
      const counts = new Map<string, number>();
      for (const { tag, count } of (
        await inOrder(await everyScope(store), (scope) => store.index(scope).tags())
      ).flat())
        counts.set(tag, (counts.get(tag) ?? 0) + count);
      const tags = [...counts].map(([tag, count]) => ({ tag, count }));
      return tags.sort((a, b) => b.count - a.count).slice(0, LISTED_TAGS);
    },
  };
}
