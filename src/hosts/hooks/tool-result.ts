import type { EventOf, NativeTodo, Outcome, UserAnswer } from "../../events/agent-event.js";
import { isRecord } from "../../schema/fields.js";
import { statusField } from "../../task/rules/todo-schema.js";
import { textAt } from "./tool-table.js";

// What every host's `tools.ts` needs in order to read its tools' results.

export type ToolResult = Omit<EventOf<"tool_finished">, "type" | "tool">;

/** A command that has no exit code is still running, or was cancelled. */
export function outcomeOfExit(code: unknown): Outcome {
  if (code === undefined || code === null) return "unknown";
  return String(code) === "0" ? "success" : "failure";
}

/** The list of a host's todo tool, whose items keep their text under `key`. */
export function nativeTodos(items: unknown, key: string): NativeTodo[] {
  return (Array.isArray(items) ? items : [])
    .filter(isRecord)
    .map((todo) => ({ content: String(todo[key]), status: statusField.find(todo.status) ?? "pending" }));
}

/** Pairs the `questions` of a call of a host's question tool with what `answerTo` finds: one text, or several choices. */
export function userAnswers(
  input: unknown,
  answerTo: (question: Record<string, unknown>, index: number) => unknown,
): UserAnswer[] {
  const questions = isRecord(input) && Array.isArray(input.questions) ? input.questions.filter(isRecord) : [];
  return questions.flatMap((question, index) => {
    const answer = [answerTo(question, index)]
      .flat()
      .filter((each) => typeof each === "string")
      .join(", ");
    return answer.trim() ? { question: textAt(question, "question") ?? "?", answer } : [];
  });
}
