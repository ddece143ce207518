import { type ComponentChildren, Fragment } from "preact";
import { useState } from "preact/hooks";
import { LIMITS } from "../../src/errors/limits.js";
import type { TaskView } from "../../src/http/wire.js";
import { proofOf } from "../../src/proof/rules/proof.js";
import { Dependencies } from "../../src/task/rules/dependencies.js";
import { phasesOf } from "../../src/task/rules/phases.js";
import { progress } from "../../src/task/rules/recap.js";
import { isFinished, type Todo } from "../../src/task/rules/todo.js";
import { usePage } from "../shell/page.js";
import { Button } from "../ui/button.js";
import { TodoRow } from "./todo-row.js";

interface TodoListProps {
  task: TaskView;
  live?: boolean;
  /** What a row offers to do with its todo. */
  actions?: (todo: Todo) => ComponentChildren;
}

/** The todos under the headings of their phases. They stay in one list, so that a row keeps its focus when it is moved. */
export function TodoList({ task, live, actions }: TodoListProps) {
  const { m } = usePage();
  const { todos } = task;
  const graph = new Dependencies(todos);
  const phases = phasesOf(todos);
  const headed = new Map(phases.filter(({ name }, index) => name || index > 0).map((phase) => [phase.todos[0], phase]));
  const [folds, setFolds] = useState(() => {
    const finished = todos.length > LIMITS.shortList ? phases.filter((phase) => phase.todos.every(isSettled)) : [];
    return new Set(finished.flatMap((phase) => phase.todos.map(foldKey)));
  });
  const folded = [...headed.values()].filter((phase) => phase.todos.every((todo) => folds.has(foldKey(todo))));
  const hidden = new Set(folded.flatMap((phase) => phase.todos));
  const toggle = (members: Todo[], isFolded: boolean) => {
    const keys = members.map(foldKey);
    setFolds(new Set(isFolded ? [...folds].filter((key) => !keys.includes(key)) : [...folds, ...keys]));
  };

  return (
    <ol class="todos">
      {todos.map((todo) => {
        const phase = headed.get(todo);
        const isFolded = hidden.has(todo);
        return (
          <Fragment key={todo.id}>
            {phase && (
              <li class="phase" data-folded={isFolded ? phase.todos.map(({ id }) => id).join(" ") : undefined}>
                <Button icon="fold" aria-expanded={!isFolded} onClick={() => toggle(phase.todos, isFolded)}>
                  <b>{phase.name ?? m.todos.noPhase}</b> {progress(phase.todos)}
                </Button>
              </li>
            )}
            {!isFolded && <TodoRow {...{ task, todo, graph, live }}>{actions?.(todo)}</TodoRow>}
          </Fragment>
        );
      })}
    </ol>
  );
}

/** A fold holds todos as they were, so a phase opens by itself when one joins it or changes its status. */
function foldKey({ id, status }: Todo): string {
  return `${id} ${status}`;
}

function isSettled(todo: Todo): boolean {
  return isFinished(todo) && proofOf(todo) !== "failing";
}
