import type { Liveness } from "../../task/rules/claims.js";
import { followRenumbering } from "../../task/rules/merge-base.js";
import type { Task } from "../../task/rules/task.js";
import type { StoredTodo } from "../../task/rules/todo.js";
import { isBeingRun, isClaimedByRunner } from "./runner-name.js";

/**
 * An agent can tick a box in the plan file, or take a check or a step out of it. So while a run is on, the file may
 * add and reword steps, but neither end one nor weaken its check. A box that was ticked is emptied again.
 */
export function withoutProgressFromFile(before: Task, merged: Task, liveness: Liveness): Task {
  const isOn = isBeingRun(before, liveness);
  const guarded = followRenumbering(before.todos, merged.todos).filter((todo) => isOn || isClaimedByRunner(todo));
  if (guarded.length === 0) return merged;

  const todos = merged.todos.map((todo): StoredTodo => {
    const old = guarded.find(({ id }) => id === todo.id);
    if (!old) return todo;
    const { key, content, detail, phase, priority, parent, after, plan_step } = todo;
    return { ...old, key, content, detail, phase, priority, parent, after, plan_step, check: old.check ?? todo.check };
  });
  for (const { plan_step: _step, ...old } of guarded) {
    const place = before.todos.findIndex(({ id }) => id === old.id);
    if (old.id > 0 && !todos.some(({ id }) => id === old.id)) todos.splice(place, 0, old);
  }
  return { ...merged, todos };
}
