/** Why an agent ended in a way that says nothing about its step. */
export type Obstacle = { kind: "rate_limit"; retryInMs?: number } | { kind: "login" };

const LOGIN =
  /\b(not logged in|please (run \/?)?log ?in|log ?in (required|expired|failed)|(invalid|incorrect|missing|no)[ _](x-)?api[ _-]key|api key (is )?(not valid|invalid|missing)|authentication[ _](error|failed|required)|failed to authenticate|token (has )?expired|credit balance is too low|insufficient_quota)\b|\b(error|status|http|code)\W{0,4}401\b|\b401 unauthorized/i;
const RATE_LIMIT =
  /\b(rate[ _-]?limit(ed|_error|_exceeded)?|too many requests|usage limit|hit your (\w+ )?limit|quota exceeded|resource[ _]exhausted|overloaded(_error)?)\b|\b(error|status|http|code)\W{0,4}(429|529|503)\b/i;
const SUBJECTS: Record<Obstacle["kind"], RegExp> = {
  login: /\b(log|sign)[ -]?(in|on)\b|\b(o?auth|authentic\w+|401|tokens?)\b|api[ _-]?key|登录|认证|鉴权/i,
  rate_limit: /(rate|usage)[ _-]?limit|throttl|quota|overload|\b(429|503)\b|限流|配额/i,
};
const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

const STATUSES: Record<number, Obstacle["kind"]> = {
  401: "login",
  429: "rate_limit",
  503: "rate_limit",
  529: "rate_limit",
};

/** A provider that is overloaded is waited for like a rate limit. */
export function obstacleOfStatus(status = 0): Obstacle | undefined {
  const kind = STATUSES[status];
  return kind && { kind };
}

/** Reads the last words of an agent that has failed, such as "429 Too Many Requests, retry after 20s". */
export function obstacleIn(error: string): Obstacle | undefined {
  if (LOGIN.test(error)) return { kind: "login" };
  if (!RATE_LIMIT.test(error)) return undefined;
  const [, count, unit = "s"] =
    /(?:retry[ -]after:?|(?:try again|retry|resets?) in) (\d+(?:\.\d+)?) ?(ms|[smh])?/i.exec(error) ?? [];
  return { kind: "rate_limit", retryInMs: count ? Number(count) * (UNIT_MS[unit.toLowerCase()] ?? 0) : undefined };
}

/** An agent whose step is "Add a rate limit" has other reasons to print those words. */
export function isAbout({ kind }: Obstacle, step: string): boolean {
  return SUBJECTS[kind].test(step);
}
