import { retryTimeIn } from "./retry-time.js";

/**
 * Why an agent ended in a way that says nothing about its step. Every error is one. Its kind only decides whether the
 * run waits: a `login` and a lack of `credit` need a person, a `rate_limit` passes, and any other `error` may.
 */
export interface Obstacle {
  kind: "login" | "credit" | "rate_limit" | "error";
  retryInMs?: number;
}

const LOGIN =
  /\b(not logged in|please (run \/?)?log ?in|log ?in (required|expired|failed)|(invalid|incorrect|missing|no|expired)[ _](x-)?api[ _-]key|api key (is )?(not valid|invalid|missing)|authentication[ _](error|failed|required)|failed to authenticate|(token|key) (has |is )?expired)\b|\b(error|status|http|code)\W{0,4}401\b|\b401 unauthorized/i;
const CREDIT =
  /\b(credit balance is too low|insufficient[ _](quota|credits?|balance)|out of credits|spend(ing)? (limit|cap)|payment required)\b|\b(error|status|http|code)\W{0,4}402\b/i;
const RATE_LIMIT =
  /\b(rate[ _-]?limit(ed|_error|_exceeded)?|too many requests|usage limit|limit reached|hit your (\w+ )*limit|quota exceeded|resource[ _]exhausted|overloaded(_error)?|(at|your) capacity)\b|\b(error|status|http|code)\W{0,4}(429|529|503)\b/i;
/** A notice opens a line and is a whole clause, which a sentence about the work, as "Rate limits now apply", is not. */
const NOTICE =
  /^\W*(api error:|(error: )?(you(['’]ve| have) (hit|reached|exceeded|exhausted) your [\w -]{0,30}(limit|quota|capacity)( on this model)?|(you(['’]re| are) )?out of (credits|extra usage)|credit balance is too low|((claude( ai)? )?usage|rate|weekly|session|\d+-hour) limit (reached|exceeded)|429 too many requests) ?([.,:!|·∙—-]|$))/im;
const LONGEST_NOTICE = 400;
const SUBJECT =
  /\b(log|sign)[ -]?(in|on)\b|\b(o?auth|authentic\w+|40[12]|429|503|tokens?|credits?)\b|api[ _-]?(key|error)|limit|throttl|quota|overload|billing|payment|登录|认证|鉴权|限流|配额|额度/i;

const STATUSES: Record<number, Obstacle["kind"]> = {
  401: "login",
  402: "credit",
  429: "rate_limit",
  503: "rate_limit",
  529: "rate_limit",
};

const FIRST_WAIT_MS = 10_000;
const LONGEST_WAIT_MS = 15 * 60_000;
const SHORTEST_WAIT_MS = 1000;
const WAITS_FOR_AN_ERROR = 7;

/** A provider that is overloaded is waited for like a rate limit. */
export function obstacleOfStatus(status = 0): Obstacle | undefined {
  const kind = STATUSES[status];
  return kind && { kind };
}

/** Reads the last words of an agent that has failed. `reported` is what the host's own fields say. */
export function obstacleIn(error: string, now: Date, reported?: Obstacle): Obstacle {
  const retryInMs = reported?.retryInMs ?? retryTimeIn(error, now);
  const kind = reported?.kind ?? (LOGIN.test(error) ? "login" : RATE_LIMIT.test(error) ? "rate_limit" : "error");
  // Providers answer 429 to an empty account too. Only a limit that names its end will pass by itself.
  const needsCredit = kind !== "login" && retryInMs === undefined && CREDIT.test(error);
  return { kind: needsCredit ? "credit" : kind, retryInMs };
}

/** Whether the last message of an agent that reported no error is only its provider's refusal. */
export function isNotice(message: string): boolean {
  return message.length <= LONGEST_NOTICE && NOTICE.test(message);
}

/** An agent whose step is "Add a rate limit" has other reasons to print those words. */
export function isAboutObstacles(step: string): boolean {
  return SUBJECT.test(step);
}

/** How long to wait, after the `earlier` obstacles of the same attempt. There is no wait if the run should stop. */
export function waitFor({ kind, retryInMs }: Obstacle, earlier: readonly Obstacle[]): number | undefined {
  if (kind === "login" || kind === "credit") return undefined;
  const waits = earlier.filter((obstacle) => obstacle.kind === kind).length;
  if (kind === "error" && waits >= WAITS_FOR_AN_ERROR) return undefined;
  const grown = (ms: number) => Math.min(ms * 2 ** waits, LONGEST_WAIT_MS);
  // The time that a host names may prove too short. No count ends the tries at a limit, so even that wait grows.
  return Math.max(retryInMs ?? grown(FIRST_WAIT_MS), kind === "error" ? SHORTEST_WAIT_MS : grown(SHORTEST_WAIT_MS));
}
