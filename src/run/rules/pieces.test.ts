import { expect, it } from "vitest";
import type { Todo } from "../../task/rules/todo.js";
import { doableTogether, piecesOf } from "./pieces.js";

const todosOf = (...given: Partial<Todo>[]): Todo[] =>
  given.map((todo, index) => ({ id: index + 1, content: `Step ${index + 1}`, status: "pending", ...todo }));

it.each<[string, Partial<Todo>[], number[][]]>([
  [
    "a task's steps",
    [{ phase: "Hull / Task 1: A" }, { phase: "Hull / Task 1: A" }, { phase: "任务二：B" }],
    [[1, 2], [3]],
  ],
  ["the boxes of a step", [{ phase: "Step 1: A" }, { phase: "Step 1: A" }, { phase: "Step 2: B" }], [[1, 2], [3]]],
  [
    "no phase",
    [{ phase: "Phase 1: A" }, { phase: "Phase 1: A" }, { phase: "Tasks" }, { phase: "Tasks" }],
    [[1], [2], [3], [4]],
  ],
  ["a parent and its small children", [{}, { parent: 1 }, { parent: 1 }, {}], [[1, 2, 3], [4]]],
  ["no large children", [{}, { parent: 1, detail: "a\nb\nc\nd" }, { parent: 1 }], [[1], [2], [3]]],
  ["only the lowest family", [{}, { parent: 1 }, { parent: 2 }], [[1], [2, 3]]],
])("groups %s", (_kind, given, ids) => {
  expect(piecesOf(todosOf(...given)).map(({ steps }) => steps.map(({ id }) => id))).toEqual(ids);
});

it("puts a parent last, and leaves out what waits for other work", () => {
  const todos = todosOf({}, { parent: 1 }, { after: [4] }, {});
  expect(doableTogether(todos.slice(0, 3), todos).map(({ id }) => id)).toEqual([2, 1]);
});
