import { changedFiles } from "../git/snapshots/compare.js";
import { MESSAGES } from "../messages/index.js";
import { type Judgement, judgeRuns, judgeWork } from "../proof/judge-work.js";
import type { AgentResult } from "./agent.js";
import { type Failure, failureOf, knownResult, readable, runCheckOn } from "./check.js";
import type { StepName } from "./events.js";
import type { Job } from "./job.js";
import { isSharedCheck } from "./rules/consent.js";
import { lastWordIn } from "./rules/last-word.js";
import type { Check, CheckRun, Proof } from "./rules/verdict.js";

/** With `isFinal`, the agent has given up, and another attempt would not help. */
export type Assessment = { proof: Proof } | { failure: Failure; isFinal?: boolean };

export interface Attempted {
  step: StepName;
  agent: AgentResult;
  check?: Check;
  /** The code that the agent left. Outside git there is none, and the check was run before the step instead. */
  tree?: string;
  runBefore?: CheckRun;
}

/** What an attempt may be called. docs/run.md has the table. */
export async function assess(job: Job, { step, agent, check, tree, runBefore }: Attempted): Promise<Assessment> {
  const { run, copy } = job;
  const cutOff: Failure["reason"] | false = agent.timedOut
    ? (say) => say.failure.agentTimedOut(say.duration(run.options.stepTimeoutMs))
    : agent.wasCutOff && ((say) => say.failure.agentCutOff);
  const output = await readable(cutOff ? agent.lastWords : agent.lastMessage);
  const { says } = lastWordIn(cutOff ? "" : agent.lastMessage);
  const work = copy && tree ? { repository: copy.repository, before: copy.base, after: tree } : undefined;
  const hasChanges = work && (await changedFiles(work.repository, work.before, work.after)).length > 0;
  const notDone = (reason: Failure["reason"]): Assessment => ({ failure: { reason, output } });
  const onItsWord: Assessment = cutOff ? notDone(cutOff) : { proof: { outcome: "claimed" } };

  if (says === "cannot") return { ...notDone((say) => say.failure.agentGaveUp), isFinal: true };
  if (says === "question") return notDone((say) => say.failure.agentAsked);
  if (agent.wasDenied && !hasChanges && (work || !check)) return notDone((say) => say.failure.agentDenied);
  if (work && !hasChanges && says !== "done") return notDone(cutOff || ((say) => say.failure.nothingChanged));
  if (!check) return onItsWord;

  run.emit({ type: "check_started", step, check: check.check });
  const result = await runCheckOn(job, check, tree);
  if (!result.passed) return { failure: { ...failureOf(run, result), ...(cutOff && { reason: cutOff }) } };
  const from = (judged: Judgement): Assessment =>
    judged.outcome === "not_done"
      ? { failure: { reason: ({ language }) => judged.why(MESSAGES[language]), output: "" } }
      : { proof: judged };
  if (!work || !hasChanges) {
    const judged = runBefore && judgeRuns(runBefore, result);
    return judged ? from(judged) : onItsWord;
  }

  const runOn = async (other: string): Promise<CheckRun> =>
    knownResult(run, check, other) ?? runCheckOn(job, check, other);
  if (cutOff && (await runOn(work.before)).passed) return notDone(cutOff);
  const isOwn = !isSharedCheck(run.consent, check.check);
  return from(await judgeWork({ ...work, check: { command: check.check, isOwn }, result, runOn }));
}
