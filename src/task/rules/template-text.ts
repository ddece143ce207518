import type { Messages } from "../../messages/index.js";
import { joinLines, oneLine } from "../../text/lines.js";
import { checkLabel } from "./labels.js";
import type { Template } from "./templates.js";

/** A template's steps and rules, for a model that has not seen them. */
export function templateText({ todos, rules = [] }: Template, m: Messages): string {
  return joinLines(
    ...todos.map((todo, index) => `${index + 1}. ${oneLine(todo.content)}${checkLabel(todo, m)}`),
    rules.length > 0 && m.brief.rules,
    ...rules.map((rule) => `- ${oneLine(rule)}`),
  );
}
