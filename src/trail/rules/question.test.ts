import { expect, it } from "vitest";
import { closingQuestion, questionAnswered } from "./question.js";

const OPTIONS =
  "Two ways:\n\n1. **Retry** on a timeout\n   It is simple.\n2. **Queue** the rows\n\nWhich do you prefer?";

it.each([
  ["The tests pass. Shall I commit?", "yes", "Shall I commit?"],
  [OPTIONS, "yes, the second one", "Which do you prefer? 1. Retry on a timeout 2. Queue the rows"],
  [OPTIONS, "you choose", "Which do you prefer?"],
  ["Which store?\n- Files\n- Postgres", "the first", "Which store? - Files - Postgres"],
  ["Should I:\n1. Revert it, or\n2. Keep it?", "keep", "Should I: 1. Revert it, or 2. Keep it?"],
  ["A) Files\nB) Postgres\nLet me know which suits you.", "B", "Let me know which suits you. A) Files B) Postgres"],
  ["Shall I do these?\n1. Drop users\n2. Drop logs", "yes", "Shall I do these? 1. Drop users 2. Drop logs"],
  ["方案一：保留\n方案二：重导\n选哪个？", "方案二", "选哪个？ 方案一：保留 方案二：重导"],
  ["Done. I can drop it or rename it. Which is it?", "the first", "I can drop it or rename it. Which is it?"],
  ["已经改好了。要现在提交吗？", "好", "要现在提交吗？"],
  ["Done: see https://example.com/?a=1 and `a?.b`.", "ok", undefined],
  [`Why did it fail?\n${"Because.\n".repeat(20)}`, "ok", undefined],
  ["Shall I commit?", "No. ".repeat(30), undefined],
])("after %j, keeps with %j the question %j", (reply, message, question) => {
  expect(questionAnswered(message, closingQuestion(reply))).toBe(question);
});
