import { expect, it } from "vitest";
import { MESSAGES } from "../../messages/index.js";
import { recap } from "./recap.js";

const STATUS = { x: "completed", ">": "in_progress", _: "pending", "!": "blocked", "-": "cancelled" } as const;

/** One mark a todo. Those that are open are named A, B, C and so on. */
function list(marks: string) {
  const names = [..."ABCDEFGHIJ"];
  return [...marks].map((mark) => ({
    status: STATUS[mark as "x"],
    content: "x-".includes(mark) ? "over" : (names.shift() ?? ""),
  }));
}

it.each([
  ["", "zh", "📋 [0/0] 无活动任务"],
  ["___", "zh", "📋 [0/3] 待处理: A; B; C"],
  ["xxx>______", "zh", "📋 [3/10] 进行中: A. 待处理: B; C; D. 还有 3 个..."],
  ["xxx-", "zh", "✅ [3/3] 所有任务已完成！"],
  ["xxx>_____!", "en", "📋 [3/10] In progress: A. Pending: B; C; D. 2 more... Blocked: G"],
  ["x-!", "en", "📋 [1/2] Blocked: A"],
] as const)("recaps %j in %s", (marks, language, line) => {
  expect(recap(list(marks), MESSAGES[language])).toBe(line);
});

it("stays one line", () => {
  expect(recap([{ content: "a\r\n\nb", status: "pending" }], MESSAGES.en)).toBe("📋 [0/1] Pending: a b");
});
