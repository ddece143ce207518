import { consent } from "../../cli/confirm.js";
import { type Invocation, report } from "../../cli/invocation.js";
import { print, printable } from "../../cli/terminal.js";
import { integer } from "../../schema/fields.js";
import { shapeOf } from "../../shell/check-shape.js";
import { readTestOutput } from "../../shell/test-output.js";
import { todoLabel, verdict } from "../../task/rules/labels.js";
import type { StoredTodo } from "../../task/rules/todo.js";
import { idLabel } from "../../task/rules/todo-ids.js";
import { joinLines, lastLines } from "../../text/lines.js";
import { homesOf } from "../check-runs.js";
import { requireHere } from "../reviewed-task.js";
import { lastPassOf } from "../rules/proof.js";
import { runCheck } from "../run-check.js";
import { currentTree, repositoryOf } from "../snapshots.js";
import { checksOf, judgeSteps, type PlannedCheck, recordCheck } from "../verify.js";
import { changedDuring, noteStart } from "../watched-run.js";
import { asPerson, stepNamed, withReviewedTask } from "./review.js";

const SHOWN_OUTPUT = 3000;

export interface VerifyFlags {
  yes?: boolean;
  dryRun?: boolean;
  timeout: string;
}

export async function verify(
  invocation: Invocation,
  step: string | undefined,
  { yes, dryRun, timeout }: VerifyFlags,
): Promise<void> {
  const { m, say, flags, paint } = invocation;
  const timeoutMs = 1000 * integer(1).read(timeout, "--timeout");
  const { task, home, repository } = await withReviewedTask(invocation, async (context, task) => {
    requireHere(context, task);
    return { task, repository: repositoryOf(context, task), home: homesOf(context, task)[0] ?? context.cwd };
  });
  const checks = checksOf(task, home, stepNamed(step));
  if (checks.length === 0)
    return report(invocation, { ok: false, code: "not_found", error: say.code.noChecks }, String);

  const show = (text: string): void => void (flags.json || print(text));
  show(joinLines(paint.bold(printable(say.code.checksOf(task.slug, home))), ...checks.map(checkLines)));
  const commands = checks.map(({ command }) => command);
  if (dryRun) return report(invocation, { ok: true, text: say.dryRun, checks: commands });
  if (!(await consent(invocation, say.code.confirmVerify, yes))) return;

  const interrupt = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.once(signal, () => interrupt.abort());
  const options = { timeoutMs, signal: interrupt.signal };
  const look = (): Promise<string | undefined> => asPerson(invocation, (context) => currentTree(context, task));
  const watch = async (check: PlannedCheck) => {
    const start = await look();
    if (repository && start) noteStart(repository, check.command, start);
    const run = await runCheck(check.command, { ...options, cwd: check.cwd });
    const tree = await look();
    const changed = repository && tree ? await changedDuring(repository, check.command, tree) : [];
    return { run, tree, changed: run.passed ? changed : [] };
  };

  const results = [];
  const regressed: StoredTodo[] = [];
  for (const check of checks) {
    // A second run shows whether it is the check that writes those files.
    const first = await watch(check);
    const { run, tree, changed } = first.changed.length > 0 ? await watch(check) : first;
    const objection =
      run.passed &&
      (changed.length > 0
        ? m.notProved.changedMeanwhile(changed)
        : readTestOutput(run.output).ranNothing && m.notProved.ranNothing);
    const exitedWell = run.passed && !objection;
    const judgements =
      exitedWell && repository && tree ? await judgeSteps(repository, check, tree, options) : undefined;
    if (interrupt.signal.aborted) return void process.exit(130);
    const { hidesFailure } = shapeOf(check.command);
    const recorded =
      !hidesFailure &&
      changed.length === 0 &&
      (await asPerson(invocation, (context) =>
        recordCheck(context, task, check, { passed: exitedWell, tree, judgements }),
      ));
    const refusals = check.steps.flatMap((todo) => {
      const judgement = judgements?.get(todo.id);
      return judgement?.outcome === "not_done" ? `${idLabel(todo)}: ${judgement.why(m)}` : [];
    });
    const passed = exitedWell && refusals.length === 0;
    const output = joinLines(
      hidesFailure ? say.code.hidesFailure : lastLines(run.output, SHOWN_OUTPUT),
      run.timedOut && say.code.timedOut(timeout),
      objection,
      ...refusals,
    );
    show(`${passed ? paint.green(say.code.passed) : paint.red(say.code.failed)}  ${checkLines(check).trimStart()}`);
    if (!passed && output) show(printable(output).replace(/^/gm, "    "));
    for (const todo of passed && recorded ? recorded.todos : [])
      if (todo.check === check.command && todo.status === "completed" && (!todo.verified || todo.edited_tests))
        show(printable(`    ${todoLabel(todo, 80)}${verdict(todo, m)}`));
    results.push({ command: check.command, steps: check.steps.map(({ id }) => id), passed, output });
    if (!passed) regressed.push(...check.steps.filter(lastPassOf));
  }

  const passes = results.filter(({ passed }) => passed).length;
  const text = joinLines(
    regressed.length > 0 && say.code.regressed(regressed.map((todo) => todoLabel(todo, 80))),
    say.code.tally(passes, results.length),
  );
  const found = { passed: passes === results.length, checks: results, regressed: regressed.map(({ id }) => id) };
  report(invocation, { ok: true, text, ...found }, () => printable(text));
  if (!found.passed) process.exitCode = 1;
}

/** A person consents to this text, so all of it is shown, with every line of it indented. */
export function checkLines({ command, folder, steps }: PlannedCheck): string {
  return printable(
    `  ${steps.map(idLabel).join(", ")}  ${folder ? `(${folder}) ` : ""}${command.replaceAll("\n", "\n      ")}`,
  );
}
