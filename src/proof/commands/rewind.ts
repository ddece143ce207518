import { consent } from "../../cli/confirm.js";
import { type Invocation, report } from "../../cli/invocation.js";
import { print, printable } from "../../cli/terminal.js";
import { describeError, TaskkeelError } from "../../errors/errors.js";
import { shownChange } from "../../git/snapshots/compare.js";
import { fromRaw } from "../../git/snapshots/repository.js";
import { restoreFiles } from "../../git/snapshots/restore.js";
import { fileTable } from "../../task/commands/task-view.js";
import { describeChange } from "../../task/rules/labels.js";
import { joinLines, oneLine } from "../../text/lines.js";
import { shellWord } from "../../text/shell-word.js";
import { planRewind, rewindList, savePresent } from "../rewind.js";
import { asPerson, withReviewedTask } from "./review.js";

export interface RewindFlags {
  yes?: boolean;
  dryRun?: boolean;
  force?: boolean;
}

const NAMED_FILES = 10;

export async function rewind(invocation: Invocation, name: string, { yes, dryRun, force }: RewindFlags): Promise<void> {
  const { m, say, flags, paint } = invocation;
  const plan = await withReviewedTask(invocation, (context, task) => planRewind(context, task, name));
  const files = plan.files.changes.map(shownChange);
  const left_alone = plan.files.leftAlone.map(fromRaw);
  const { conflicts } = plan;
  const warnings = conflicts.map(({ kind, name, files }) => {
    const named = [...files.slice(0, NAMED_FILES), ...(files.length > NAMED_FILES ? ["…"] : [])];
    return printable(oneLine(say.code.conflict[kind](name, named)));
  });
  const refusal = conflicts.length > 0 && !force && joinLines(...warnings, say.code.needsForce);
  const preview = joinLines(
    paint.bold(printable(say.code.rewinding(plan.slug, oneLine(name)))),
    fileTable(invocation, files, say.code.rewindVerbs) || say.code.noChanges,
    left_alone.length > 0 && paint.yellow(printable(oneLine(say.code.leftAlone(left_alone)))),
    ...plan.changes.map((change) => printable(describeChange(change, m, 80))),
    ...(force ? warnings.map((warning) => paint.yellow(warning)) : []),
  );
  if (!flags.json) print(preview);
  const found = { files, left_alone, conflicts };
  if (dryRun) return report(invocation, { ok: true, text: joinLines(refusal, say.dryRun), ...found });
  if (refusal) throw new TaskkeelError("forbidden", () => refusal);
  if (!(await consent(invocation, say.code.confirmRewind, yes))) return;

  const undo = await asPerson(invocation, (context) => savePresent(context, plan));
  const howToUndo = (slug: string): string =>
    say.code.howToUndo(["taskkeel", "rewind", undo, "--task", slug].map(shellWord).join(" "));
  await restoreFiles(plan.repository, plan.files).catch((cause: unknown) => {
    throw new TaskkeelError(
      "storage_error",
      () => `${say.code.rewindFailed(describeError(cause, m))} ${howToUndo(plan.slug)}`,
      { cause },
    );
  });
  const task = await asPerson(invocation, (context) => rewindList(context, plan));
  report(invocation, { ok: true, text: howToUndo(task.slug), ...found, undo_checkpoint: undo }, ({ text }) =>
    printable(text),
  );
}
