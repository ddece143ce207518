import { LIMITS } from "../errors/limits.js";
import { storedText } from "../trail/rules/stored-text.js";
import type { AgentEvent, NativeTodoChange } from "./agent-event.js";

/** A character takes up to four bytes, and a plan has to fit one write to a note. */
const MAX_PLAN = LIMITS.noteWriteBytes / 4 - 200;
const MAX_DESCRIPTION = 1500;

/**
 * Masks the texts that are kept whole and in several places: an approved plan and the host's own todos. Nothing after
 * this sees their secrets. Texts of which only a part is kept are masked where that part is cut.
 */
export async function maskEvent(event: AgentEvent): Promise<AgentEvent> {
  if (event.type !== "tool_finished" || !(event.plan || event.todos)) return event;
  const { plan, todos } = event;
  return {
    ...event,
    plan: plan && (await storedText(plan, MAX_PLAN)),
    todos: todos && (await (Array.isArray(todos) ? Promise.all(todos.map(maskTodo)) : maskTodo(todos))),
  };
}

async function maskTodo<Todo extends Pick<NativeTodoChange, "content" | "description">>(todo: Todo): Promise<Todo> {
  const { content, description } = todo;
  return {
    ...todo,
    content: content && (await storedText(content, 2 * LIMITS.todo)),
    description: description && (await storedText(description, MAX_DESCRIPTION)),
  };
}
