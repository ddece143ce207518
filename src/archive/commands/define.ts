import type { Command } from "commander";
import { type Invocation, report } from "../../cli/invocation.js";
import { type Cell, printable, table } from "../../cli/terminal.js";
import { archivedProgress } from "../../task/rules/recap.js";
import { joinLines } from "../../text/lines.js";
import { localDate } from "../../text/time.js";

/** As typed: the tool reads them, and says what is wrong. */
interface PageFlags {
  limit?: string;
  offset?: string;
  tag?: string;
}

export function defineArchiveCommands(program: Command, invocation: Invocation): void {
  const { help } = invocation.say;
  const paged = (command: Command): Command =>
    command.option("--limit <n>", help.limit).option("--offset <n>", help.offset);

  const archive = program.command("archive").description(help.archive).helpCommand(false);
  paged(archive.command("list").description(help.archiveList).option("--tag <tag>", help.tag)).action(
    (flags: PageFlags) => listArchive(invocation, flags),
  );
  paged(archive.command("search").description(help.archiveSearch).argument("<words...>", help.words)).action(
    (words: string[], flags: PageFlags) => searchArchive(invocation, words, flags),
  );
  archive
    .command("show")
    .description(help.archiveShow)
    .argument("<slug>", help.slug)
    .argument("[file]", help.file)
    .action((slug: string, file?: string) => showArchived(invocation, slug, file));
  archive
    .command("reindex")
    .description(help.archiveReindex)
    .action(() => reindexArchive(invocation));
}

async function listArchive(invocation: Invocation, flags: PageFlags): Promise<void> {
  const { workspace, paint } = invocation;
  const reply = await workspace.call("task_archive", { action: "list", ...flags } as { action: "list" });
  report(invocation, reply, ({ archives, total }) => {
    const rows = archives.map((task): Cell[] => [
      [localDate(new Date(task.completed_at)), paint.dim],
      [task.slug, paint.cyan],
      archivedProgress(task),
      task.error ? [task.error, paint.red] : task.title,
      [task.left_unfinished ? invocation.m.leftUnfinished : "", paint.yellow],
      [task.tags.map((tag) => `#${tag}`).join(" "), paint.dim],
    ]);
    return withCount(invocation, table(rows), archives.length, total, flags);
  });
}

async function searchArchive(invocation: Invocation, words: string[], flags: PageFlags): Promise<void> {
  const { workspace, paint } = invocation;
  const args = { action: "search", keyword: words.join(" "), ...flags } as { action: "search"; keyword: string };
  report(invocation, await workspace.call("task_archive", args), ({ matches, total, trails, partial }) => {
    const entries = matches.map(
      ({ slug, title, file, snippet }) =>
        `${table([[[slug, paint.cyan], title, [file, paint.dim]]])}\n  ${printable(snippet)}`,
    );
    if (partial) entries.unshift(invocation.m.partialMatches);
    return withCount(invocation, entries.join("\n"), matches.length, total, flags, trails);
  });
}

/** Prints the whole file, however many pages a model would get it in. */
async function showArchived(invocation: Invocation, slug: string, file?: string): Promise<void> {
  let content = "";
  for (let offset = 0; ; ) {
    const reply = await invocation.workspace.call("task_archive", { action: "read", slug, file, offset });
    if (!reply.ok) return report(invocation, reply, String);
    content += reply.content;
    if (reply.next_offset === undefined) {
      return report(invocation, { ...reply, text: content, content }, () => printable(content).trimEnd());
    }
    offset = reply.next_offset;
  }
}

async function reindexArchive(invocation: Invocation): Promise<void> {
  const { store, scope } = await invocation.workspace.runtime();
  const total = await store.index(scope).rebuild();
  report(invocation, { ok: true, text: invocation.say.indexed(total), total });
}

function withCount(
  { say, m, paint }: Invocation,
  body: string,
  shown: number,
  total: number,
  flags: PageFlags,
  trails = 0,
): string {
  const next = Number(flags.offset ?? 0) + shown;
  const count = next < total ? say.morePages(shown, total, next) : m.countFound(total - trails, trails);
  return joinLines(body, paint.dim(count));
}
