import { changedFiles } from "../git/snapshots/compare.js";
import { MESSAGES } from "../messages/index.js";
import { judgeInPlace, judgeWork } from "../proof/judge-work.js";
import type { Judgement } from "../proof/rules/proof.js";
import type { AgentResult } from "./agent.js";
import { type Failure, failureOf, knownResult, readable, runCheckOn } from "./check.js";
import type { StepName } from "./events.js";
import type { Job } from "./job.js";
import { isSharedCheck } from "./rules/consent.js";
import { lastWordIn } from "./rules/last-word.js";
import type { Check, CheckRun, Proof } from "./rules/verdict.js";

export interface Attempted {
  step: StepName;
  /** What the plan said of the work when it began. */
  text: string;
  agent: AgentResult;
  /** The code that the agent found, which may hold the work of an earlier one. */
  found?: string;
  check?: Check;
  /** The code that the agent left. Outside git there is none, and the check was run before the step instead. */
  tree?: string;
  runBefore?: CheckRun;
}

/** What an attempt may be called. docs/proof.md has the table. */
export async function assess(job: Job, attempted: Attempted): Promise<Proof | Failure> {
  const { step, text, agent, found, check, tree, runBefore } = attempted;
  const { run, copy } = job;
  const cutOff: Failure["reason"] | false = agent.timedOut
    ? (say) => say.failure.agentTimedOut(say.duration(run.options.stepTimeoutMs))
    : agent.wasCutOff && ((say) => say.failure.agentCutOff);
  const output = await readable(cutOff ? agent.lastWords : agent.lastMessage);
  const { says } = lastWordIn(cutOff ? "" : agent.lastMessage);
  const work = copy && tree ? { repository: copy.repository, before: copy.base, after: tree } : undefined;
  const hasChanges = work && (await changedFiles(work.repository, work.before, work.after)).length > 0;
  const notDone = (reason: Failure["reason"]): Failure => ({ reason, output });
  // Nobody vouches for work that was cut off, or that an earlier agent left. Only a check that fails without it can.
  const isIdle = work && (!hasChanges || tree === found) && says !== "done";
  const doubt: Failure["reason"] | undefined = cutOff || (isIdle ? (say) => say.failure.nothingChanged : undefined);
  const onItsWord: Proof | Failure = doubt ? notDone(doubt) : { outcome: "claimed" };

  if (says === "cannot") return { ...notDone((say) => say.failure.agentGaveUp), isFinal: true };
  if (says === "question") return notDone((say) => say.failure.agentAsked);
  if (agent.wasDenied && !hasChanges && (work || !check)) return notDone((say) => say.failure.agentDenied);
  if (!check || (isIdle && !hasChanges)) return onItsWord;

  run.emit({ type: "check_started", step, check: check.check });
  const result = await runCheckOn(job, check, tree);
  if (!result.passed) return { ...failureOf(run, result), ...(cutOff && { reason: cutOff }) };
  const from = (judged: Judgement): Proof | Failure => {
    if (judged.outcome !== "not_done") return judged;
    return judged.isAsked ? onItsWord : { reason: ({ language }) => judged.why(MESSAGES[language]), output: "" };
  };
  if (!work || !hasChanges) {
    const judged = runBefore && judgeInPlace(runBefore, result, text);
    return judged ? from(judged) : onItsWord;
  }

  const runOn = async (other: string): Promise<CheckRun> =>
    knownResult(run, check, other) ?? runCheckOn(job, check, other);
  if (doubt && (await runOn(work.before)).passed) return notDone(doubt);
  const isOwn = !isSharedCheck(run.consent, check.check);
  return from(await judgeWork({ ...work, isOwn, text, result, runOn }));
}
