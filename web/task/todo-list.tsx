import { type ComponentChildren, Fragment } from "preact";
import { shownProof } from "../../src/proof/rules/proof.js";
import { Dependencies } from "../../src/task/rules/dependencies.js";
import { phasesOf } from "../../src/task/rules/phases.js";
import { progress } from "../../src/task/rules/recap.js";
import type { Todo } from "../../src/task/rules/todo.js";
import { usePage } from "../shell/page.js";
import { shownId, TodoRow } from "./todo-row.js";

interface TodoListProps {
  task: { slug: string; todos: Todo[] };
  live?: boolean;
  /** What a row offers to do with its todo. */
  actions?: (todo: Todo) => ComponentChildren;
}

/** The todos under the headings of their phases. They stay in one list, so that a row keeps its focus when it is moved. */
export function TodoList({ task: { slug, todos }, live, actions }: TodoListProps) {
  const { m } = usePage();
  const graph = new Dependencies(todos);
  const ids = new Map(todos.map((todo) => [todo.id, shownId(todo)]));
  const phases = phasesOf(todos);
  const headed = new Map(phases.filter(({ name }, index) => name || index > 0).map((phase) => [phase.todos[0], phase]));

  return (
    <ol class="todos">
      {todos.map((todo) => {
        const phase = headed.get(todo);
        return (
          <Fragment key={todo.id}>
            {phase && (
              <li class="phase">
                <b>{phase.name ?? m.todos.noPhase}</b> {progress(phase.todos)}
              </li>
            )}
            <TodoRow
              todo={todo}
              task={slug}
              proof={shownProof(todo, todos)}
              live={live}
              depth={graph.ancestors(todo).length}
              subtasks={graph.descendants(todo)}
              after={todo.after?.flatMap((id) => ids.get(id) ?? [])}
            >
              {actions?.(todo)}
            </TodoRow>
          </Fragment>
        );
      })}
    </ol>
  );
}
