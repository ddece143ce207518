import type { ArchivedTask, Caller } from "../../core/api.js";
import { required } from "../../core/arguments/fields.js";
import { TaskkeelError } from "../../core/errors.js";
import { lines, oneLine, pageOf } from "../../core/excerpt.js";
import type { Messages } from "../../core/messages/index.js";
import { archivedProgress } from "../../core/recap.js";
import { searchTerms } from "../../core/search.js";
import { TASK_FILES, taskFileName } from "../../core/task.js";
import type { Arguments } from "../../core/tools.js";
import type { ArchiveEntry, Found, Paging, TaskAddress } from "../../store/store.js";
import { namedTask } from "../binding.js";
import { type Context, inContext, type Setting } from "../context.js";
import { type Answer, pageText } from "./replies.js";

type Args = Arguments<"task_archive">;

/** A match costs a model several times what a listed task does. */
const DEFAULT_MATCHES = 10;

export function taskArchive(setting: Setting, caller: Caller, args: Args): Promise<{ text: string }> {
  switch (required(args.action, "action")) {
    case "list":
      return list(setting, args);
    case "search":
      return search(setting, args);
    case "read":
      return inContext(setting, caller, (context) => read(context, args));
  }
}

async function list({ store, scope, config, m }: Setting, args: Args): Answer<"list"> {
  const paging = pagingOf(args, config.archive_list_limit, config.archive_list_limit);
  const found = await store.listArchive(scope, { ...paging, tag: args.tag });
  const archives = found.items.map((entry) => archivedTask(entry, m));
  const rows = archives.map(
    (task) => `- ${task.slug}: ${task.error ?? `${oneLine(task.title, 100)} [${archivedProgress(task)}]`}`,
  );
  return { ...paged(rows, found, paging, m), archives };
}

async function search({ store, scope, config, m }: Setting, args: Args): Answer<"search"> {
  const keyword = required(args.keyword, "keyword");
  const paging = pagingOf(args, DEFAULT_MATCHES, config.archive_list_limit);
  const found = await store.searchArchive(scope, { ...paging, terms: searchTerms(keyword), tag: args.tag });
  const matches = found.items.map(({ slug, title, file, snippet }) => ({ slug, title, file, snippet }));
  const rows = matches.map(({ slug, file, snippet }) => `- ${slug} (${file}): ${snippet}`);
  return { ...paged(rows, found, paging, m), keyword, matches };
}

export function archivedTask<Entry extends ArchiveEntry>(
  { damaged, ...task }: Entry,
  m: Messages,
): Omit<Entry, "damaged"> & Pick<ArchivedTask, "error"> {
  return damaged ? { ...task, error: m.archiveDamaged(`archive/${task.slug}/${TASK_FILES.state}`) } : task;
}

/** Open tasks can be read too. An archived one is read even if its state file is damaged. */
async function read(context: Context, args: Args): Answer<"read"> {
  const { tx, m } = context;
  const slug = required(args.slug, "slug");
  const file = taskFileName(args.file ?? "work_order");
  const task: TaskAddress = (await tx.isArchived(slug)) ? { place: "archive", slug } : await namedTask(context, slug);
  const content = await tx.readFile(task, file);
  if (content === undefined) {
    const files = await tx.listFiles(task);
    throw new TaskkeelError("not_found", (say) => say.unknownFile(slug, file, files));
  }
  const page = pageOf(content, args.offset ?? 0);
  return { text: pageText(page, m), slug, file, ...page };
}

function pagingOf({ offset = 0, limit }: Args, usual: number, max: number): Paging {
  return { offset, limit: Math.min(limit || usual, max) };
}

function paged(
  rows: readonly string[],
  { total }: Found<unknown>,
  { offset }: Paging,
  m: Messages,
): { text: string; total: number; has_more: boolean } {
  const has_more = offset + rows.length < total;
  return { text: lines(m.tasksFound(total), ...rows, has_more && m.nextPage(offset + rows.length)), total, has_more };
}
