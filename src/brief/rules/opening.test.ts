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
