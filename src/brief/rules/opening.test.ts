import { expect, it } from "vitest";
import { MESSAGES } from "../../messages/index.js";
import { lastWorkLine, openingText } from "./opening.js";

it.each([
  ["idle", "replied"],
  ["working", "midTurn"],
] as const)("takes a session that is %s, with no reply stored, as %s", (state, ending) => {
  const log = [{ kind: "message", at: "2026-03-14T12:00:00Z", session: "s", text: "Mend it" }];
  expect(lastWorkLine({ agent: { state } }, log, MESSAGES.en)).toContain(MESSAGES.en.carryOn.ending[ending]);
});

it("quotes the last message that says what the work is", () => {
  const texts = ["What is this discussion about, in plain words?", "Delete old logs", "yes, please do"];
  const log = texts.map((text) => ({ kind: "message", at: "2026-03-14T12:00:00Z", session: "s", text }));
  expect(openingText({ slug: "t", state: {}, log, others: 0 }, 600, MESSAGES.en)).toContain(`"${texts[1]}"`);
});

it("takes a reply that only the activity has, as in older data, for the end of a turn", () => {
  const log = ["tool", "reply"].map((action, n) => ({ kind: "activity", action, at: `2026-03-14T12:00:0${n}Z` }));
  expect(lastWorkLine({ agent: { state: "ended" } }, log, MESSAGES.en)).toContain(MESSAGES.en.carryOn.ending.replied);
});
