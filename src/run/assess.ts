import { changedFiles } from "../git/snapshots/compare.js";
import { MESSAGES } from "../messages/index.js";
import { judgeInPlace, judgeWork } from "../proof/judge-work.js";
import type { Judgement } from "../proof/rules/proof.js";
import type { CheckOutput } from "../proof/run-check.js";
import { joinLines } from "../text/lines.js";
import type { AgentResult } from "./agent.js";
import { knownResult, readable, runCheckOn } from "./job.js";
import { type Check, checkOf, isSharedCheck } from "./rules/consent.js";
import { lastWordIn } from "./rules/last-word.js";
import type { Completion } from "./stored-steps.js";
import { checksOf, type Failure, failureOf, nameOf, type Work } from "./work.js";

type Proof = Completion["proof"];

/**
 * What an attempt may be called. docs/proof.md has the table. Every check of the piece has to pass, and each speaks for
 * its own step. `tree` is the code that the agent left. Outside git there is none.
 */
export async function assess(work: Work, agent: AgentResult, tree?: string): Promise<Completion | Failure> {
  const { consent } = work.run;
  const own = checkOf(work.step, consent);
  const proofs = new Map<string | undefined, Proof>();
  for (const check of own ? checksOf(work) : [undefined, ...checksOf(work)]) {
    const assessed = await assessBy(check, work, agent, tree);
    if ("why" in assessed) return assessed;
    proofs.set(check?.check, assessed);
  }
  const proofBy = (check?: Check): Proof => proofs.get(check?.check) ?? { outcome: "claimed" };
  const others = work.others.map((step) => {
    const check = step.check ? checkOf(step, consent) : own;
    return { id: step.id, content: step.content, check, proof: proofBy(check) };
  });
  return { id: work.step.id, check: own, proof: proofBy(own), others };
}

async function assessBy(
  check: Check | undefined,
  work: Work,
  agent: AgentResult,
  tree?: string,
): Promise<Proof | Failure> {
  const { run, copy, piece } = work;
  const cutOff: Failure["why"] | false = agent.timedOut
    ? (say) => say.failure.agentTimedOut(say.duration(run.options.stepTimeoutMs))
    : agent.wasCutOff && ((say) => say.failure.agentCutOff);
  const output = await readable(cutOff ? agent.lastWords : agent.lastMessage);
  const { says } = lastWordIn(cutOff ? "" : agent.lastMessage);
  const code = copy && tree ? { repository: copy.repository, before: copy.base, after: tree } : undefined;
  const hasChanges = code && (await changedFiles(code.repository, code.before, code.after)).length > 0;
  // Nobody vouches for work that was cut off, or that an earlier agent left. Only a check that fails without it can.
  const isIdle = code && (!hasChanges || tree === work.found) && says !== "done";
  const doubt: Failure["why"] | undefined = cutOff || (isIdle ? (say) => say.failure.nothingChanged : undefined);
  const onItsWord: Proof | Failure = doubt ? { why: doubt, output } : { outcome: "claimed" };

  if (says === "cannot") return { why: (say) => say.failure.agentGaveUp, output, isFinal: true };
  if (says === "question") return { why: (say) => say.failure.agentAsked, output };
  if (agent.wasDenied && !hasChanges && (code || !check)) return { why: (say) => say.failure.agentDenied, output };
  if (!check || (isIdle && !hasChanges)) return onItsWord;

  run.emit({ type: "check_started", step: nameOf(work), check: check.check });
  const result = await runCheckOn(work, check, tree);
  if (!result.passed) return { ...failureOf(run, result), ...(cutOff && { why: cutOff }) };
  const text = joinLines(piece.title, ...piece.steps.flatMap(({ content, detail }) => [content, detail]));
  const from = (judged: Judgement): Proof | Failure => {
    if (judged.outcome !== "not_done") return judged;
    return judged.isAsked ? onItsWord : { why: ({ language }) => judged.why(MESSAGES[language]) };
  };
  if (!code || !hasChanges) {
    const runBefore = work.runsBefore.get(check.check);
    const judged = runBefore && judgeInPlace(runBefore, result, text);
    return judged ? from(judged) : onItsWord;
  }

  const runOn = async (other: string): Promise<CheckOutput> =>
    knownResult(run, check, other) ?? runCheckOn(work, check, other);
  if (doubt && (await runOn(code.before)).passed) return onItsWord;
  const isOwn = !isSharedCheck(run.consent, check.check);
  return from(await judgeWork({ ...code, isOwn, text, result, runOn }));
}
