import { statSync } from "node:fs";
import type { Command } from "commander";
import type { Invocation } from "../../cli/invocation.js";
import { invalid } from "../../schema/fields.js";

export function defineTransferCommands(program: Command, invocation: Invocation): void {
  const { help } = invocation.say;
  program
    .command("import")
    .description(help.import)
    .argument("<folder>", help.importSource)
    .usage("[options] <folder>\n       taskkeel import [options] <plan file>")
    .option("--dry-run", help.importDryRun)
    .action(async (path: string, { dryRun }: { dryRun?: boolean }) => {
      if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
        return (await import("../../plan-file/commands/import-plan.js")).importPlanFile(invocation, path, dryRun);
      if (dryRun) throw invalid(() => invocation.say.plan.dryRunIsForFiles);
      return (await import("./transfer.js")).importFolder(invocation, path);
    });
  program
    .command("export")
    .description(help.export)
    .argument("<folder>", help.folder)
    .action(async (folder: string) => (await import("./transfer.js")).exportFolder(invocation, folder));
}
