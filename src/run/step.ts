import { FILES_A_STEP } from "../proof/stamp.js";
import type { StoredTodo } from "../task/rules/todo.js";
import { joinLines, oneLine } from "../text/lines.js";
import { lastLines } from "../text/truncate.js";
import { failureLine } from "../trail/rules/run-output.js";
import type { AgentResult } from "./agent.js";
import { assess } from "./assess.js";
import { errorOf, runAgentPatiently } from "./attempt.js";
import { type Failure, readable, runCheckOn } from "./check.js";
import { type Delivery, deliver } from "./deliver.js";
import type { StepEnded, StepName } from "./events.js";
import type { Job } from "./job.js";
import { RUN_MESSAGES } from "./messages/index.js";
import { promptFor } from "./prompt.js";
import { checkOf, isConsented } from "./rules/consent.js";
import { lastWordIn } from "./rules/last-word.js";
import type { Piece } from "./rules/pieces.js";
import type { Check, CheckRun, Proof } from "./rules/verdict.js";
import { blockStep, type Companion, loadTask, ownStep, releaseStep } from "./stored-steps.js";

/** Each conflict means that another step has got in, so only a person who keeps editing the same lines reaches this. */
const MAX_CONFLICTS = 10;
const IDLE_STEPS = 3;
const SHOWN_OUTPUT = 2000;

type Left = "withdrawn" | "needs_consent" | "interrupted";

/** The piece of work for one agent: the step that a job has claimed, from the first attempt to the end. */
export class StepWork {
  readonly #job: Job;
  #step: StoredTodo;
  /** The agent's last message, masked. */
  #said = "";
  /** The code that it found. */
  #found: string | undefined;
  readonly #piece: Piece<StoredTodo>;
  readonly #others: StoredTodo[];
  /** Outside git, what each check gave before the work began. */
  readonly #runsBefore = new Map<string, CheckRun>();

  constructor(job: Job, step: StoredTodo, piece: Piece<StoredTodo>) {
    this.#piece = piece;
    this.#others = piece.steps.filter(({ id }) => id !== step.id);
    this.#job = job;
    this.#step = step;
  }

  get #name(): StepName {
    const { id, key, content } = this.#step;
    return { id, key, content: this.#others.length > 0 ? this.#piece.title : content };
  }

  /** Each one once, and the claimed step's first. */
  get #checks(): Check[] {
    const all = [this.#step, ...this.#others.filter(({ check }) => check)];
    const checks = all.flatMap((step) => checkOf(step, this.#job.run.consent) ?? []);
    return checks.filter(({ check }, index) => checks.findIndex((each) => each.check === check) === index);
  }

  async run(): Promise<void> {
    const { run, copy } = this.#job;
    let failure: Failure | undefined;
    let [conflicts, wasAlwaysDenied] = [0, true];
    for (const check of copy ? [] : this.#checks) this.#runsBefore.set(check.check, await runCheckOn(this.#job, check));

    for (let attempt = 1; ; ) {
      const prompt = await this.#prompt(failure);
      if (prompt === undefined) return this.#leave("withdrawn");
      this.#noteWork();
      const text = joinLines(...this.#piece.steps.flatMap(({ content, detail, check }) => [content, detail, check]));
      const agent = await runAgentPatiently(this.#job, {
        step: this.#name,
        number: attempt,
        prompt,
        text,
        onStart: async () => {
          this.#found = await copy?.snapshot();
        },
        hasChanges: () => this.#hasChanges(),
      });
      this.#said = agent.hasFailed ? "" : lastLines(await readable(agent.lastMessage), SHOWN_OUTPUT);
      const verdict = run.signal.aborted || agent.obstacle ? "interrupted" : await this.#judge(agent);
      failure = typeof verdict === "object" && "reason" in verdict ? verdict : undefined;
      const cause = agent.obstacle ? await errorOf(run, agent) : joinLines(failure?.reason(run.say), failure?.output);
      const log = await run.files.saveLog(this.#step.id, run.say.log(prompt, agent.log, cause));

      if (typeof verdict === "string") return this.#leave(verdict);
      if ("proof" in verdict) {
        run.idleSteps = 0;
        const { proof, uncommitted } = verdict;
        const packages = await copy?.newPackages();
        const installed = packages?.length ? packages : undefined;
        return this.#end(proof.outcome, { edited_tests: proof.editedTests, uncommitted, installed });
      }
      // An agent that was cut short at the limit of the cost has had no fair attempt.
      if (run.signal.aborted || (run.stopped?.reason === "cost" && agent.wasCutOff)) return this.#leave("interrupted");
      if (verdict.isConflict) {
        run.emit({ type: "merge_conflicted", step: this.#name });
        if (++conflicts >= MAX_CONFLICTS) return this.#block(verdict, attempt);
      } else {
        wasAlwaysDenied &&= agent.wasDenied;
        const output = lastLines(verdict.output, SHOWN_OUTPUT);
        const reasons = { en: verdict.reason(RUN_MESSAGES.en), zh: verdict.reason(RUN_MESSAGES.zh) };
        const reason = reasons[run.say.language];
        run.emit({ type: "attempt_failed", step: this.#name, attempt, reason, reasons, output, log });
        if (attempt++ >= run.options.attempts || verdict.isFinal) {
          if (!wasAlwaysDenied || (await this.#hasChanges())) return this.#block(verdict, attempt - 1);
          run.stop("permission");
        }
      }
      if (run.stopped) return this.#leave("interrupted");
    }
  }

  /** There is none if the step is no longer this job's. */
  async #prompt(failure: Failure | undefined): Promise<string | undefined> {
    const { run, worker, copy } = this.#job;
    const missing = await run.journal.packagesMissingFrom(copy);
    return run.within(worker, async (context) => {
      const task = await loadTask(context, run.task);
      const step = ownStep(context, task, this.#step.id);
      if (!step) return undefined;
      const steps = this.#piece.steps.map((each) => (this.#others.includes(each) ? each : step));
      return promptFor(run, context, task, { ...this.#piece, steps, checks: this.#checks }, failure, missing);
    });
  }

  /** Nobody's tick on the step counts, and the check is the one that was agreed to. */
  async #judge(agent: AgentResult): Promise<Delivery | Left> {
    const { run, worker, copy } = this.#job;
    const task = await run.within(worker, async (context) => {
      const stored = await loadTask(context, run.task);
      return { todos: stored.todos, own: ownStep(context, stored, this.#step.id) };
    });
    if (!task.own) return "withdrawn";
    const hasConsent = isConsented(run.consent, { ...task.own, id: this.#step.id });
    const { last_run, evidence } = this.#step;
    this.#step = { ...task.own, check: hasConsent ? task.own.check : this.#step.check, last_run, evidence };
    const failed = (reason: Failure["reason"]): Failure => ({ reason, output: "" });

    const tree = await copy?.collect();
    if (copy && !tree) {
      await this.#setAside();
      await copy.reset(copy.base);
      return failed((say) => say.failure.leftHistory);
    }
    this.#noteWork(tree);
    const stepsFiles = task.todos.flatMap(({ files = [], status }) => (status === "completed" ? files : []));
    const lost = (tree ? await copy?.uncommittedDeletions(tree) : [])?.filter((path) => !stepsFiles.includes(path));

    const check = checkOf(this.#step, run.consent);
    const assessed = await this.#assess(agent, check, tree);
    if (tree) await copy?.restore(tree);
    // A check that was ended has not failed.
    if (run.signal.aborted) return "interrupted";
    if ("reason" in assessed) return hasConsent ? assessed : "needs_consent";
    if (copy && tree && lost?.length) {
      await copy.putBack(lost);
      return failed((say) => say.failure.deletedUsersFiles(lost));
    }
    const work = { step: this.#name, ...assessed, check, tree, subject: lastWordIn(this.#said).subject };
    return run.checkoutQueue.run(() => deliver(this.#job, work));
  }

  /** Every check of the piece has to pass, and each speaks for its own step. */
  async #assess(
    agent: AgentResult,
    own: Check | undefined,
    tree?: string,
  ): Promise<Failure | { proof: Proof; others: Companion[] }> {
    const text = joinLines(this.#piece.title, ...this.#piece.steps.flatMap(({ content, detail }) => [content, detail]));
    const proofs = new Map<string | undefined, Proof>();
    for (const check of own ? this.#checks : [undefined, ...this.#checks]) {
      const runBefore = check && this.#runsBefore.get(check.check);
      const assessed = await assess(this.#job, {
        step: this.#name,
        text,
        agent,
        found: this.#found,
        check,
        tree,
        runBefore,
      });
      if ("reason" in assessed) return assessed;
      proofs.set(check?.check, assessed);
    }
    const proofBy = (check?: Check): Proof => proofs.get(check?.check) ?? { outcome: "claimed" };
    const others = this.#others.map((step) => {
      const check = step.check ? checkOf(step, this.#job.run.consent) : own;
      return { id: step.id, content: step.content, check, proof: proofBy(check) };
    });
    return { proof: proofBy(own), others };
  }

  /** For the next run, if this one is killed. While checks move the copy about, the work is the `tree`. */
  #noteWork(tree?: string): void {
    const { run, copy } = this.#job;
    if (copy) run.lock.noteCopy(copy.top, { step: this.#step.id, base: copy.base, tree });
  }

  /** Outside git that cannot be seen. */
  async #hasChanges(): Promise<boolean> {
    const { copy } = this.#job;
    return !!copy && (await copy.snapshot()) !== copy.base;
  }

  async #block({ reason: cause, output }: Failure, attempts: number): Promise<void> {
    const { run, worker } = this.#job;
    const { patch, trees } = await this.#setAside();
    const printed = this.#said.endsWith(output.slice(-200)) ? "" : oneLine(failureLine(output), 200);
    const reason = run.say.blocked(cause(run.say), attempts, printed, oneLine(this.#said, 1000));
    await run.checkoutQueue.run(() =>
      run.within(worker, (context) => blockStep(context, run.task, { id: this.#step.id, reason, trees })),
    );
    this.#end("blocked", { reason: oneLine(reason, 500), patch });
    run.idleSteps = patch ? 0 : run.idleSteps + 1;
    if (run.idleSteps >= IDLE_STEPS) run.stop("no_progress");
  }

  async #leave(outcome: Left): Promise<void> {
    const { run, worker } = this.#job;
    const { patch } = await this.#setAside();
    await run.checkoutQueue.run(() => run.within(worker, (context) => releaseStep(context, run.task, this.#step.id)));
    this.#end(outcome, { patch });
  }

  /** Saves the step's changes as a patch. */
  async #setAside(): Promise<{ patch?: string; trees?: Pick<StoredTodo, "start_tree" | "end_tree" | "files"> }> {
    const { run, copy } = this.#job;
    if (!copy) return {};
    const [start_tree, end_tree] = [copy.base, await copy.snapshot()];
    for (const tree of [start_tree, end_tree]) copy.repository.keep(run.task.id, tree);
    const changes = await copy.changesBetween(start_tree, end_tree);
    const patch = changes && run.files.savePatch(this.#step.id, changes.patch);
    return { patch, trees: { start_tree, end_tree, files: changes?.files.slice(0, FILES_A_STEP) } };
  }

  #end(outcome: StepEnded["outcome"], details: Partial<StepEnded>): void {
    const { run, copy } = this.#job;
    run.emit({ ...details, type: "step_ended", step: this.#name, outcome, said: this.#said || undefined });
    if (copy) run.lock.noteCopy(copy.top, null);
  }
}
