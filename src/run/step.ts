import { maskSecrets } from "../secrets/mask.js";
import type { StoredTodo } from "../task/rules/todo.js";
import { idLabel } from "../task/rules/todo-ids.js";
import { joinLines, oneLine } from "../text/lines.js";
import { lastLines } from "../text/truncate.js";
import type { AgentResult } from "./agent.js";
import { runAgentPatiently } from "./attempt.js";
import { type Check, checkOf, type Failure, failureOf, readable } from "./check.js";
import { type Delivery, deliver } from "./deliver.js";
import type { StepEnded, StepName } from "./events.js";
import { hasWorktree, type Job } from "./job.js";
import { promptFor } from "./prompt.js";
import { isConsented, isSharedCheck } from "./rules/consent.js";
import { blockStep, loadTask, ownStep, releaseStep } from "./stored-steps.js";

/** Each conflict means that another step has got in, so only a person who keeps editing the same lines reaches this. */
const MAX_CONFLICTS = 10;
const IDLE_STEPS = 3;
const FILES_A_STEP = 100;
const SHOWN_OUTPUT = 2000;

/** One job's work on the step that it has claimed, from the first attempt to the end. */
export class StepWork {
  readonly #job: Job;
  #step: StoredTodo;
  /** The code that the step's changes stand on. */
  #base: string | undefined;

  constructor(job: Job, step: StoredTodo, base: string | undefined) {
    this.#job = job;
    this.#step = step;
    this.#base = base;
  }

  get #name(): StepName {
    const { id, key, content } = this.#step;
    return { id, key, content };
  }

  async run(): Promise<void> {
    const { run } = this.#job;
    let failure: Failure | undefined;
    let [conflicts, wasAlwaysDenied] = [0, true];

    for (let attempt = 1; ; ) {
      const prompt = await this.#prompt(failure);
      if (prompt === undefined) return this.#leave("withdrawn");
      run.emit({ type: "attempt_started", step: this.#name, attempt });
      const { content, detail, check } = this.#step;
      const agent = await runAgentPatiently(this.#job, {
        step: this.#name,
        prompt,
        text: joinLines(content, detail, check),
        hasChanges: () => this.#hasChanges(),
      });
      const verdict =
        this.#stopsForBranch() || run.signal.aborted || agent.obstacle ? "interrupted" : await this.#judge(agent);
      const checked = typeof verdict === "object" && verdict.kind === "failed" ? verdict.failure : undefined;
      const log = await run.files.saveLog(
        this.#step.id,
        run.say.log(prompt, agent.log, joinLines(checked?.reason, checked?.output)),
      );

      if (typeof verdict === "string") return this.#leave(verdict);
      if (verdict.kind === "done") return this.#end(verdict.verified ? "verified" : "claimed");
      this.#base = verdict.base ?? this.#base;
      // An agent that was cut short at the limit of the cost has had no fair attempt.
      if (run.signal.aborted || (run.stopped?.reason === "cost" && agent.hasFailed)) return this.#leave("interrupted");
      if (verdict.kind === "conflict") {
        run.emit({ type: "merge_conflicted", step: this.#name });
        failure = { reason: run.say.failure.conflict, output: "" };
        if (++conflicts >= MAX_CONFLICTS) return this.#block(failure, attempt, "");
      } else {
        failure = verdict.failure;
        wasAlwaysDenied &&= agent.wasDenied;
        const output = lastLines(failure.output, SHOWN_OUTPUT);
        run.emit({ type: "attempt_failed", step: this.#name, attempt, reason: failure.reason, output, log });
        if (attempt++ >= run.options.attempts) {
          if (!wasAlwaysDenied || (await this.#hasChanges()))
            return this.#block(failure, attempt - 1, agent.hasFailed ? "" : agent.lastWords);
          run.stop("permission");
        }
      }
      if (run.stopped) return this.#leave("interrupted");
    }
  }

  /** There is none if the step is no longer this job's. */
  #prompt(failure: Failure | undefined): Promise<string | undefined> {
    const { run, worker } = this.#job;
    return run.within(worker, async (context) => {
      const task = await loadTask(context, run.task);
      const step = ownStep(context, task, this.#step.id);
      return step && promptFor(run, context, task, { ...step, check: this.#step.check }, failure);
    });
  }

  /** The agent's word counts for nothing, and nor does anyone's tick on the step. The check is the one that was agreed to. */
  async #judge(agent: AgentResult): Promise<Delivery | "withdrawn" | "needs_consent" | "interrupted"> {
    const { run, worker } = this.#job;
    const now = await run.within(worker, async (context) =>
      ownStep(context, await loadTask(context, run.task), this.#step.id),
    );
    if (!now) return "withdrawn";
    const hasConsent = isConsented(run.consent, { ...now, id: this.#step.id });
    this.#step = {
      ...now,
      check: hasConsent ? now.check : this.#step.check,
      last_run: this.#step.last_run,
      evidence: this.#step.evidence,
    };

    const check = checkOf(this.#step, run.consent);
    const failure = check ? await this.#checksFailure(check, agent) : await this.#agentsFailure(agent);
    if (this.#stopsForBranch()) return "interrupted";
    if (!failure) return deliver(this.#job, this.#step, check, this.#base);
    return hasConsent ? { kind: "failed", failure } : "needs_consent";
  }

  async #checksFailure(check: Check, agent: AgentResult): Promise<Failure | undefined> {
    const { run, copy } = this.#job;
    const isInDoubt = (agent.hasFailed || agent.wasDenied) && isSharedCheck(run.consent, check.check);
    // Otherwise an agent that cannot work at all would get every step past a suite that was green already.
    if (isInDoubt && copy.repository && !(await this.#hasChanges())) return this.#agentsFailure(agent);

    run.emit({ type: "check_started", step: this.#name, check: check.check });
    const failure = await failureOf(run, check, copy);
    const cause = failure && agent.hasFailed && (await this.#agentsFailure(agent));
    return cause ? { reason: cause.reason, output: joinLines(failure.output, cause.output) } : failure;
  }

  #stopsForBranch(): boolean {
    const { run } = this.#job;
    const hasBeenLeft = run.branch.hasBeenLeft();
    if (hasBeenLeft) run.stop("branch");
    return hasBeenLeft;
  }

  async #agentsFailure({ hasFailed, timedOut, wasDenied, lastWords }: AgentResult): Promise<Failure | undefined> {
    const { say, options } = this.#job.run;
    if (!hasFailed && (!wasDenied || (await this.#hasChanges()))) return undefined;
    const reason = timedOut
      ? say.failure.agentTimedOut(say.duration(options.stepTimeoutMs))
      : say.failure[hasFailed ? "agentFailed" : "agentDenied"];
    return { reason, output: await readable(lastWords) };
  }

  /** Outside git that cannot be seen. */
  async #hasChanges(): Promise<boolean> {
    return (await this.#job.copy.snapshot()) !== this.#base;
  }

  async #block({ reason: cause, output }: Failure, attempts: number, reply: string): Promise<void> {
    const { run, worker, checkoutQueue } = this.#job;
    const { patch, end_tree, files } = await this.#setAside();
    const lastLine = oneLine(output.split("\n").at(-1) ?? "", 200);
    const reason = run.say.blocked(cause, attempts, lastLine, await maskSecrets(oneLine(reply, 1000)));
    const trees = end_tree ? { start_tree: this.#base, end_tree, files: files?.slice(0, FILES_A_STEP) } : undefined;
    await checkoutQueue.run(() =>
      run.within(worker, (context) => blockStep(context, run.task, { id: this.#step.id, reason, trees })),
    );
    this.#end("blocked", { reason: oneLine(reason, 500), patch });
    run.idleSteps = patch ? 0 : run.idleSteps + 1;
    if (run.idleSteps >= IDLE_STEPS) run.stop("no_progress");
  }

  /** Work that was only interrupted stays in the user's checkout, so that the next run goes on with it. */
  async #leave(outcome: StepEnded["outcome"]): Promise<void> {
    const { run, worker, checkoutQueue } = this.#job;
    const isInCheckout = !hasWorktree(this.#job);
    // On another branch, nothing can be said to be the step's, and nothing is touched.
    const isElsewhere = isInCheckout && this.#stopsForBranch();
    const keepsChanges = isInCheckout && outcome === "interrupted";
    const patch = keepsChanges || isElsewhere ? undefined : (await this.#setAside()).patch;
    await checkoutQueue.run(() =>
      run.within(worker, (context) => releaseStep(context, run.task, this.#step.id, keepsChanges && !isElsewhere)),
    );
    this.#end(outcome, { patch });
  }

  /** Saves the step's changes as a patch, and takes them out of the user's checkout. */
  async #setAside(): Promise<{ patch?: string; end_tree?: string; files?: string[] }> {
    const { run, copy } = this.#job;
    const end_tree = await copy.snapshot();
    const changes = await copy.changesBetween(this.#base, end_tree);
    if (end_tree) copy.repository?.keep(run.task.id, end_tree);
    const patch = changes && run.files.savePatch(this.#step.id, changes.patch);
    if (!hasWorktree(this.#job)) {
      await copy.restore(this.#base, end_tree);
      await run.commits?.commitUndoing(run.say.commit.setAside(idLabel(this.#step)), {
        timeoutMs: run.options.checkTimeoutMs,
        watchdog: run.watchdog,
      });
    }
    return { patch, end_tree, files: changes?.files };
  }

  #end(outcome: StepEnded["outcome"], details: { reason?: string; patch?: string } = {}): void {
    const { run } = this.#job;
    if (outcome === "verified" || outcome === "claimed") run.idleSteps = 0;
    run.emit({ type: "step_ended", step: this.#name, outcome, ...details });
  }
}
