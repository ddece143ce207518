import { LIMITS } from "../../errors/limits.js";
import type { Messages } from "../../messages/index.js";
import { shownProof } from "../../proof/rules/proof.js";
import { oneLine } from "../../text/lines.js";
import { type Change, changedDetails } from "./changes.js";
import { workerLabel } from "./claims.js";
import { isClaimed } from "./in-progress.js";
import type { PlanFileLink } from "./task.js";
import type { DetailKey, Todo, TodoDetails } from "./todo.js";
import { idLabel } from "./todo-ids.js";

const MAX_REASON = 200;
const MAX_DETAIL = 500;
const MAX_IN_ORDER = 30;

export function todoLabel(todo: Todo, maxContent?: number): string {
  return `${idLabel(todo)} ${oneLine(todo.content, maxContent)}`;
}

/** Each detail in words, for the views that list a todo in full. A detail that is not set has an empty label. */
export function detailLabels(todo: TodoDetails, m: Messages): Record<DetailKey, string> {
  return {
    priority: todo.priority ? m.priority[todo.priority] : "",
    check: todo.check ? m.checkIs(oneLine(todo.check)) : "",
    after: todo.after?.length ? m.after(todo.after.map((id) => `#${id}`)) : "",
    reason: oneLine(todo.reason ?? ""),
    // These show in how a list is laid out.
    phase: "",
    parent: "",
    detail: "",
  };
}

export function checkLabel(todo: Pick<Todo, "check">, m: Messages): string {
  return todo.check ? m.aside(detailLabels(todo, m).check) : "";
}

/** What there is to say of a todo's status that its place in a list does not, such as `blocked: no key yet`. */
export function statusLabel(todo: Todo, m: Messages): string {
  const remark = isClaimed(todo) ? workerLabel(todo.worker ?? "") : todo.reason;
  return m.status[todo.status] + (remark ? `: ${oneLine(remark, MAX_REASON)}` : "");
}

/** How a completed todo is marked in every view. `todos` are those of its task. */
export function verdict(todo: Todo, m: Messages, todos: readonly Todo[] = [todo]): string {
  const proof = shownProof(todo, todos);
  return proof ? m.aside(proofLabel(todo, proof, m)) : "";
}

export function proofLabel({ edited_tests }: Todo, proof: keyof Messages["proof"], m: Messages): string {
  return edited_tests
    ? m.withEditedTests(m.proof[proof], oneLine(edited_tests.join(", "), MAX_REASON))
    : m.proof[proof];
}

/** `maxContent` shortens a todo's text. A rule is always given whole. */
export function describeChange(change: Change, m: Messages, maxContent?: number): string {
  if (change.kind === "reordered") return m.change.reordered(orderLabel(change.order));
  if ("text" in change) return m.change[change.kind](oneLine(change.text));
  const todo = todoLabel(change.todo, maxContent);
  if ("from" in change)
    return (
      m.change[change.kind](todo, change.from, change.todo.status) +
      verdict(change.todo, m) +
      (change.todo.reason ? m.aside(oneLine(change.todo.reason)) : "")
    );
  if (change.kind === "dropped") return m.change.dropped(todo);
  if (change.kind === "added") {
    const { id, content, status } = change.todo;
    const place = change.next ? m.aside(m.change.before(idLabel(change.next))) : "";
    const state = status === "pending" ? "" : m.aside(status);
    return m.change.added(todo + state + newDetails({ id, content, status }, change.todo, m) + place);
  }
  const edited = todo + newDetails(change.was, change.todo, m);
  return change.kind === "edited"
    ? m.change.edited(edited)
    : m.change.reworded(edited, oneLine(change.was.content, maxContent));
}

/** Such as ` (priority: high) (no check)`, by the names that the tools use. */
function newDetails(old: Todo, todo: Todo, m: Messages): string {
  const labels = changedDetails(old, todo).map((key) => {
    const value = todo[key];
    if (value === undefined) return m.change.cleared(key);
    if (key === "check") return m.checkIs(oneLine(String(value)));
    return `${key}: ${typeof value === "string" ? oneLine(value, MAX_DETAIL) : `#${[value].flat().join(", #")}`}`;
  });
  return labels.map(m.aside).join("");
}

/** A long list is given by its ids alone, such as `#40, #1-#39`. */
function orderLabel(todos: readonly Todo[]): string {
  if (todos.length <= LIMITS.shortList) return todos.map((todo) => todoLabel(todo, MAX_IN_ORDER)).join(", ");
  const parts = todos.map(({ id }, index) => {
    const [follows, leads] = [todos[index - 1]?.id === id - 1, todos[index + 1]?.id === id + 1];
    return follows ? (leads ? "" : `-#${id}`) : `${index > 0 ? ", " : ""}#${id}`;
  });
  return parts.join("");
}

export function planFileLine({ path, problem }: PlanFileLink, m: Messages): string {
  return m.brief.planFile(oneLine(path, 200)) + (problem ? `. ${m.plan.outOfStep} ${oneLine(problem, 300)}` : "");
}
