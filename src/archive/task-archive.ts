import { TaskkeelError } from "../errors/errors.js";
import { ignoring } from "../errors/expected.js";
import type { Messages } from "../messages/index.js";
import { invalid, required } from "../schema/fields.js";
import type { ArchiveEntry, Paging } from "../store/contract/archive.js";
import type { TaskAddress } from "../store/contract/tasks.js";
import { namedTask } from "../task/binding.js";
import { archivedProgress } from "../task/rules/recap.js";
import { TASK_FILES, taskFileName } from "../task/rules/task.js";
import { joinLines, oneLine } from "../text/lines.js";
import { pageOf } from "../text/page.js";
import { type ActionResult, pageText } from "../tools/replies.js";
import type { ArchivedTask, Caller } from "../tools/rules/api.js";
import type { Arguments } from "../tools/rules/definitions.js";
import { defaultTrail, taskTrail, trailWithSlug } from "../trail/lookup.js";
import { isTrailEntry, isTrailSlug, TRAIL_FILE, type TrailEntry } from "../trail/rules/entry.js";
import { renderTrail } from "../trail/rules/render.js";
import type { Context, Runtime } from "../workspace/context.js";
import { withTransaction } from "../workspace/transaction.js";
import { searchEverything } from "./search.js";

type Args = Arguments<"task_archive">;

/** A match costs a model several times what a listed task does. */
const DEFAULT_MATCHES = 10;

export function taskArchive(runtime: Runtime, caller: Caller, args: Args): Promise<{ text: string }> {
  const action = required(args.action, "action");
  if (args.slug && action !== "read") throw invalid((m) => m.slugIsForRead);
  switch (action) {
    case "list":
      return list(runtime, args);
    case "search":
      return search(runtime, caller, args);
    case "read":
      return withTransaction(runtime, caller, (context) => read(context, args));
  }
}

async function list(
  { store, scope, config, m }: Pick<Runtime, "store" | "scope" | "config" | "m">,
  args: Args,
): ActionResult<"list"> {
  const paging = pagingOf(args, config.archive_list_limit, config.archive_list_limit);
  const found = await store.index(scope).list({ ...paging, tag: args.tag });
  const archives = found.items.map((entry) => archivedTask(entry, m));
  const rows = archives.map((task) => {
    const about = task.error ?? `${oneLine(task.title, 100)} [${archivedProgress(task)}]`;
    return `- ${task.slug}: ${about}${task.left_unfinished ? m.aside(m.leftUnfinished) : ""}`;
  });
  return { ...paged(m.countFound(found.total), rows, found.total, paging, m), archives };
}

async function search(runtime: Runtime, caller: Caller, args: Args): ActionResult<"search"> {
  const { config, m } = runtime;
  const keyword = required(args.keyword, "keyword");
  const paging = pagingOf(args, DEFAULT_MATCHES, config.archive_list_limit);
  const asked = await withTransaction(runtime, caller, lastMessage);
  const { items, total, trails, partial } = await searchEverything(runtime, {
    ...paging,
    keyword,
    tag: args.tag,
    asked,
  });

  const matches = items.map((item) =>
    "speaker" in item ? item : { slug: item.slug, title: item.title, file: item.file, snippet: item.snippet },
  );
  const rows = items.map((item) => `- ${item.slug} (${"speaker" in item ? item.title : item.file}): ${item.snippet}`);
  const heading = joinLines(m.countFound(total - trails, trails), partial && m.partialMatches);
  return { ...paged(heading, rows, total, paging, m), keyword, matches, trails, ...(partial && { partial }) };
}

async function lastMessage({ tx, caller }: Pick<Context, "tx" | "caller">): Promise<TrailEntry | undefined> {
  const log = caller.session ? await tx.readSessionLog(caller.session) : [];
  return log.filter(isTrailEntry).findLast(({ kind }) => kind === "message");
}

export function archivedTask<Entry extends ArchiveEntry>(
  { damaged, ...task }: Entry,
  m: Messages,
): Omit<Entry, "damaged"> & Pick<ArchivedTask, "error"> {
  return damaged ? { ...task, error: m.archiveDamaged(`archive/${task.slug}/${TASK_FILES.state}`) } : task;
}

async function read(context: Pick<Context, "m" | "tx" | "caller" | "session">, args: Args): ActionResult<"read"> {
  const { m } = context;
  const slug = required(args.slug, "slug");
  const trail = await sessionTrailAt(context, slug);
  const file =
    trail || /^trail(\.jsonl)?$/i.test(args.file ?? "") ? TRAIL_FILE : taskFileName(args.file ?? "work_order");
  const content = trail ? renderTrail(trail, m) : await taskFile(context, slug, file);
  const page = pageOf(content, args.offset ?? 0);
  return { text: pageText(page, m), slug, file, ...page };
}

/** The slug `trail` stands for the caller's own. A task may have either kind of name, and then it is the one meant. */
async function sessionTrailAt(
  context: Pick<Context, "tx" | "caller">,
  slug: string,
): Promise<readonly TrailEntry[] | undefined> {
  const { tx } = context;
  if (slug !== "trail" && !isTrailSlug(slug)) return undefined;
  if ((await tx.isArchived(slug)) || (await tx.findOpen(slug).catch(ignoring(TaskkeelError)))) return undefined;
  const entries = slug === "trail" ? (await defaultTrail(context)).entries : await trailWithSlug(tx, slug);
  if (entries.length === 0 && slug !== "trail") throw new TaskkeelError("not_found", (m) => m.trail.unknown(slug));
  return entries;
}

/** Open tasks can be read too. An archived one is read even if its state file is damaged. */
async function taskFile(
  context: Pick<Context, "tx" | "m" | "caller" | "session">,
  slug: string,
  file: string,
): Promise<string> {
  const { tx, m } = context;
  const open = (await tx.isArchived(slug)) ? undefined : await namedTask(context, slug);
  const task: TaskAddress = open ?? { place: "archive", slug };
  if (file === TRAIL_FILE)
    return renderTrail(open ? (await taskTrail(context, open)).entries : await tx.readTaskTrail(task), m);
  const content = await tx.readFile(task, file);
  if (content !== undefined) return content;
  const files = await tx.listFiles(task);
  throw new TaskkeelError("not_found", (say) => say.unknownFile(slug, file, files));
}

function pagingOf({ offset = 0, limit }: Args, usual: number, max: number): Paging {
  return { offset, limit: Math.min(limit || usual, max) };
}

function paged(
  heading: string,
  rows: readonly string[],
  total: number,
  { offset }: Paging,
  m: Messages,
): { text: string; total: number; has_more: boolean } {
  const has_more = offset + rows.length < total;
  return { text: joinLines(heading, ...rows, has_more && m.nextPage(offset + rows.length)), total, has_more };
}
