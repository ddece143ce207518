import { expect, it } from "vitest";
import { renderWithin } from "./context-limit.js";

it.each([
  ["a", "bytes", 100],
  ["锚", "characters", 100],
  ["锚", "bytes", 50],
] as const)("fits text of %s into a limit in %s", (character, unit, length) => {
  expect(renderWithin({ max: 150, unit }, 100, (max) => character.repeat(max))).toHaveLength(length);
});

it("gives text that cannot be made shorter as it is", () => {
  const rules = "锚".repeat(80);
  expect(renderWithin({ max: 150, unit: "bytes" }, 100, (max) => rules.padEnd(max, "锚"))).toBe(rules);
});
