import { expect, it } from "vitest";
import type { Config } from "../../config/rules/config.js";
import { type LogEntry, trimLog } from "./log.js";

it("keeps the trail, and as much activity and as many responses as the settings say", () => {
  const log = Array.from({ length: 4 }, (_, n): LogEntry[] => {
    const at = `2026-03-14T12:00:0${n}Z`;
    return [
      { kind: "message", at, session: "s", text: `m${n}` },
      { kind: "activity", at, action: "tool", detail: `a${n}` },
      { kind: "tokens", at, input: n, cached: 0, output: 0 },
    ];
  }).flat();
  const kept = trimLog(log, { activity_max_lines: 1, tokens_max_lines: 2 } as Config);
  expect(kept).toEqual([0, 3, 6, 8, 9, 10, 11].map((n) => log[n]));
});
