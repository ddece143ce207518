import { statSync } from "node:fs";
import { type Command, Option } from "commander";
import type { Invocation } from "../../cli/invocation.js";
import { MARKDOWN_READINGS } from "../../plan-file/rules/plan.js";
import { invalid } from "../../schema/fields.js";

export function defineTransferCommands(program: Command, invocation: Invocation): void {
  const { help } = invocation.say;
  program
    .command("import")
    .description(help.import)
    .argument("<folder>", help.importSource)
    .usage("[options] <folder>\n       taskkeel import [options] <plan file>")
    .option("--dry-run", help.importDryRun)
    .addOption(new Option("--steps <reading>", help.importSteps).choices(MARKDOWN_READINGS))
    .action(async (path: string, options: { dryRun?: boolean; steps?: string }) => {
      if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
        return (await import("../../plan-file/commands/import-plan.js")).importPlanFile(invocation, path, options);
      if (options.dryRun || options.steps) throw invalid(() => invocation.say.plan.dryRunIsForFiles);
      return (await import("./transfer.js")).importFolder(invocation, path);
    });
  program
    .command("export")
    .description(help.export)
    .argument("<folder>", help.folder)
    .action(async (folder: string) => (await import("./transfer.js")).exportFolder(invocation, folder));
}
