import type { Command } from "commander";
import type { Invocation } from "../../cli/invocation.js";
import type { PageFlags } from "./archive.js";
import { listArchive, reindexArchive, searchArchive, showArchived } from "./archive.js";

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
