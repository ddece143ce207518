import { resolve } from "node:path";
import { type Invocation, report } from "../../cli/invocation.js";
import { printable } from "../../cli/terminal.js";
import { taskView } from "../../task/commands/task-view.js";
import { joinLines } from "../../text/lines.js";
import { taskData } from "../../tools/replies.js";
import { startTask } from "../../tools/start.js";
import { importPlan } from "../import.js";

export async function importPlanFile(
  invocation: Invocation,
  given: string,
  { dryRun, steps }: { dryRun?: boolean; steps?: string },
): Promise<void> {
  const { workspace, caller, m, say, paint } = invocation;
  const { data, warnings, checked } = await workspace.within(caller, async (context) => {
    const plan = await importPlan(context, resolve(given), steps);
    const data = dryRun ? taskData(plan.task, m) : await startTask(context, { parallel: true }, plan);
    return { data, warnings: plan.warnings, checked: plan.task.todos.filter(({ check }) => check).length };
  });

  const counted = say.plan.read(data.count, data.completed, checked);
  const outcome = dryRun
    ? say.dryRun
    : data.workspace.startsWith("archive/")
      ? say.plan.allDone(data.slug)
      : joinLines(say.plan.started(data.slug), data.plan_file ? say.plan.linked(data.plan_file) : say.plan.notLinked);
  const text = joinLines(...warnings, counted, outcome);
  report(invocation, { ok: true, ...data, text, warnings }, () =>
    joinLines(
      dryRun && `${taskView(invocation, data)}\n`,
      ...warnings.map((warning) => paint.yellow(printable(warning))),
      printable(`${counted}\n${outcome}`),
    ),
  );
}
