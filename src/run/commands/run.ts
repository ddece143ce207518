import { consent } from "../../cli/confirm.js";
import { type Invocation, report } from "../../cli/invocation.js";
import { print, printableJson } from "../../cli/terminal.js";
import { invalid } from "../../schema/fields.js";
import { EXIT, type RunEvent } from "../events.js";
import { RUN_MESSAGES } from "../messages/index.js";
import { propose } from "../prepare.js";
import { runPlan } from "../run-plan.js";
import { notify, notifyOfEnd } from "./notification.js";
import { type RunFlags, readOptions } from "./options.js";
import { ProgressView } from "./progress-view.js";
import { proposalView, summaryView } from "./views.js";

/** `words` are a plan file, if one was named. `args` came after `--`. */
export async function run(invocation: Invocation, words: string[], args: string[], flags: RunFlags): Promise<void> {
  process.exitCode = await runOrThrow(invocation, words, args, flags).catch((error: unknown) => {
    report(invocation, invocation.workspace.failure(error), String);
    return EXIT.couldNotRun;
  });
}

async function runOrThrow(invocation: Invocation, words: string[], args: string[], flags: RunFlags): Promise<number> {
  const [planFile, ...more] = words;
  const { workspace, language } = invocation;
  const { json, task: slug } = invocation.flags;
  const say = RUN_MESSAGES[language];
  if (more.length > 0) throw invalid(() => say.refusal.onePlan);
  if (planFile !== undefined && slug) throw invalid(() => say.refusal.planOrTask);
  const options = await readOptions(flags, args, say);
  const proposal = await propose(workspace, { planFile, slug }, options, say);

  const checks = [...new Set([...proposal.consent.checks.values(), ...(flags.check ? [flags.check] : [])])];
  print(
    json
      ? printableJson({ type: "run_proposed", title: proposal.task.title, checks })
      : proposalView(invocation, say, proposal),
  );
  if (flags.dryRun) {
    if (!json) print(say.proposal.dryRun);
    return EXIT.allVerified;
  }
  if (!(await consent(invocation, say.proposal.confirm, flags.yes))) return EXIT.couldNotRun;

  const view = json ? undefined : new ProgressView(invocation, say);
  const emit = (event: RunEvent): void =>
    view ? view.show(event) : print(printableJson({ ...event, at: new Date().toISOString() }));
  const interrupt = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.on(signal, () => {
      // The watchdog ends the agents of a run that will not wait for that.
      if (interrupt.signal.aborted && signal === "SIGINT") process.exit(EXIT.interrupted);
      view?.redraw(say.progress.stopping);
      interrupt.abort();
    });
  // A reader that has gone, such as `head` or a closed terminal, must not end the run in the middle of a step.
  process.stdout.on("error", () => undefined);

  const ended = await runPlan(proposal, {
    workspace,
    say,
    watchdogCommand: [process.execPath, process.argv[1] ?? "", "run-watchdog"],
    interrupt: interrupt.signal,
    emit,
  })
    .finally(() => view?.close())
    .catch(async (error: unknown) => {
      await notify(invocation, say, "failed", proposal.task.title, workspace.failure(error).error);
      throw error;
    });
  if (json) emit(ended);
  else print(summaryView(invocation, say, ended, options));
  await notifyOfEnd(invocation, say, ended);
  return ended.exit_code;
}
