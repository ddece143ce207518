import { type Invocation, report, warn } from "../../cli/invocation.js";
import { printable } from "../../cli/terminal.js";
import { fileTable } from "../../task/commands/task-view.js";
import { diffOf } from "../diff.js";
import { stepNamed, withReviewedTask } from "./review.js";

export async function showDiff(
  invocation: Invocation,
  step: string | undefined,
  { stat }: { stat?: boolean },
): Promise<void> {
  const { flags, paint, say } = invocation;
  const { files, skipped, patch } = await withReviewedTask(invocation, (context, task) =>
    diffOf(context, task, stepNamed(step)),
  );
  if (skipped.length > 0 && !flags.json) warn(say.code.skipped(skipped));
  // A program gets the patch byte for byte.
  if (!flags.json && !stat && !process.stdout.isTTY) return void process.stdout.write(patch);

  const text = patch.toString();
  const colours: Record<string, typeof paint.bold> = { "+": paint.green, "-": paint.red, "@": paint.cyan };
  const tint = (line: string): string =>
    /^(diff|index|---|\+\+\+) /.test(line) ? paint.bold(line) : (colours[line.charAt(0)]?.(line) ?? line);
  const shown = (): string =>
    stat ? fileTable(invocation, files) : printable(text.trimEnd().replaceAll("\r\n", "\n")).replace(/.+/g, tint);
  report(invocation, { ok: true, text, files, skipped }, () => shown() || say.code.noChanges);
}
