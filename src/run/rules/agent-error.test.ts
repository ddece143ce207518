import { expect, it } from "vitest";
import { obstacleIn } from "./agent-error.js";

it.each([
  ["Invalid API key · Please run /login", { kind: "login" }],
  ["unexpected status 401 Unauthorized", { kind: "login" }],
  ["[API Error: 401 nope]", { kind: "login" }],
  ["429 insufficient_quota", { kind: "login" }],
  ["exceeded retry limit, last status: 429 Too Many Requests", { kind: "rate_limit" }],
  ["You've hit your usage limit. Try again in 2h", { kind: "rate_limit", retryInMs: 7_200_000 }],
  ["Rate limit reached. Please try again in 1.5s.", { kind: "rate_limit", retryInMs: 1500 }],
  ["overloaded_error", { kind: "rate_limit" }],
  ["TypeError at src/a.ts:429", undefined],
  ["401 tests passed, 1 failed", undefined],
])("reads %j", (text, obstacle) => expect(obstacleIn(text)).toEqual(obstacle));
