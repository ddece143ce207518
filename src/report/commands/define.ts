import type { Command } from "commander";
import type { Invocation } from "../../cli/invocation.js";

export function defineReportCommand(program: Command, invocation: Invocation): void {
  const { help } = invocation.say;
  program
    .command("report")
    .description(help.report)
    .argument("[task]", help.reportTask)
    .action(async (slug?: string) => (await import("./report.js")).showReport(invocation, slug));
}
