import { expect, it } from "vitest";
import { isNotice, type Obstacle, obstacleIn, waitFor } from "./agent-error.js";

const NOW = new Date(2030, 11, 31, 8, 0);
const MINUTE = 60_000;

it.each<[string, Obstacle["kind"], number?]>([
  ["Invalid API key · Please run /login", "login"],
  ["unexpected status 401 Unauthorized", "login"],
  ["[API Error: 401 nope]", "login"],
  ["API key expired. Please renew the API key.", "login"],
  ["429 insufficient_quota", "credit"],
  ["Your workspace is out of credits.", "credit"],
  ["unexpected status 402", "credit"],
  ["You've hit your team spend limit", "credit"],
  ["You've hit your spend limit · resets 3pm", "rate_limit", 421 * MINUTE],
  ["exceeded retry limit, last status: 429 Too Many Requests", "rate_limit"],
  ["You've hit your usage limit. Try again in 2h", "rate_limit", 120 * MINUTE],
  ["You've hit your usage limit. Try again in 1 day 2 hours 3 minutes.", "rate_limit", 1563 * MINUTE],
  ["You've hit your usage limit. Buy credits or try again at 8:11 AM.", "rate_limit", 12 * MINUTE],
  ["Usage limit: try again at 7:58 AM", "rate_limit", 0],
  ["Usage limit: try again at 12:59 AM", "rate_limit", 17 * 60 * MINUTE],
  ["Usage limit: try again at Jan 1st, 2031 8:59 AM.", "rate_limit", 25 * 60 * MINUTE],
  ["You have exhausted your capacity on this model. Your quota will reset after 5h21m.", "rate_limit", 321 * MINUTE],
  ["Rate limit reached. Please try again in 1.5s.", "rate_limit", 1500],
  ["429 Too Many Requests, Retry-After: 20", "rate_limit", 20_000],
  ["overloaded_error", "rate_limit"],
  ["Selected model is at capacity", "rate_limit"],
  ["API Error: 500", "error"],
  ["connect ECONNREFUSED", "error"],
  ["TypeError at src/a.ts:429", "error"],
  ["401 tests passed, 1 failed", "error"],
])("reads %j", (text, kind, retryInMs) => expect(obstacleIn(text, NOW)).toEqual({ kind, retryInMs }));

it("believes the host's fields before its words, unless a 429 is for an empty account", () => {
  expect(obstacleIn("Please log in", NOW, { kind: "rate_limit" }).kind).toBe("rate_limit");
  expect(obstacleIn("insufficient_quota", NOW, { kind: "rate_limit" }).kind).toBe("credit");
});

it.each([
  ["You've hit your limit · resets 3pm", true],
  ["Claude AI usage limit reached|1924934400", true],
  ["[API Error: 500 Internal]", true],
  ["You're out of credits.", true],
  ["The rate limit is in place already.", false],
  ["Rate limit exceeded errors now answer 429.", false],
  ['The page now says "You\'ve hit your usage limit."', false],
])("tells whether %j is a notice", (text, expected) => expect(isNotice(text)).toBe(expected));

it("waits longer each time, and gives up on an error but not on a limit", () => {
  const waits = (obstacle: Obstacle) => [0, 1, 6, 7].map((count) => waitFor(obstacle, Array(count).fill(obstacle)));
  expect(waits({ kind: "error" })).toEqual([10_000, 20_000, 640_000, undefined]);
  expect(waits({ kind: "rate_limit" })).toEqual([10_000, 20_000, 640_000, 15 * MINUTE]);
  expect(waitFor({ kind: "credit" }, [])).toBeUndefined();
});
