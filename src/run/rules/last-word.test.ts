import { expect, it } from "vitest";
import { lastWordIn } from "./last-word.js";

it.each([
  ["Added the parser.\n\n**DONE**", "done"],
  ["Done, and every test passes.", "done"],
  ["Done. Shall I add more?", "done"],
  ["I couldn't run the tests here.\nDONE", "done"],
  ["At first I thought the check is wrong, but it is not.\nDONE", "done"],
  ["Done: the parser\nCANNOT, because this check is wrong", "cannot"],
  ["This step cannot be done, I changed nothing", "cannot"],
  ["I’m unable to complete this step.", "cannot"],
  ["做不到，因为没有起重机", "cannot"],
  ["Oak or pine?", "question"],
  ["Cannot find module 'crane'", undefined],
  ["It is not done", undefined],
  ["", undefined],
])("reads %j as %s", (message, says) => {
  expect(lastWordIn(message).says).toBe(says);
});

it("takes the subject that the agent gives", () => {
  expect(lastWordIn("COMMIT: `fix(pier): mend a pile`\nDONE").subject).toBe("fix(pier): mend a pile");
});
