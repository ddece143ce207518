import { useLayoutEffect, useState } from "preact/hooks";
import { LIMITS } from "../../src/errors/limits.js";
import { type Slot, slotTowards, WAYS, type Way } from "../../src/steering/rules/reorder.js";
import type { UserChange } from "../../src/steering/rules/user-change.js";
import { editableFields, isFinished, type Todo, type TodoStatus } from "../../src/task/rules/todo.js";
import { useAction } from "../client/use-action.js";
import { usePage } from "../shell/page.js";
import { Button } from "../ui/button.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { Panel } from "../ui/panel.js";
import { type ActiveTask, sendChange, subjectOf, targetOf } from "./changes.js";
import { newDraft } from "./draft.js";
import { drag } from "./drag.js";
import { TodoEditor } from "./editors.js";
import { Shortcuts } from "./shortcuts.js";
import { TodoList } from "./todo-list.js";
import { UndoBar } from "./undo-bar.js";

const STATUS_BUTTONS = ["in_progress", "completed", "blocked", "cancelled", "pending"] as const;
const KEYS: Partial<Record<string, Way>> = { ArrowUp: "up", ArrowDown: "down", Home: "first" };

export function TodosPanel({ task }: { task: ActiveTask }) {
  const { m, showDialog } = usePage();
  const { run, runOnce, error } = useAction();
  const [expanded, setExpanded] = useState<number>();
  const [acted, setActed] = useState<number>();
  const subject = subjectOf(task);
  const { todos } = task;
  useKeptFocus();

  function send(todo: Todo, verb: string, change: UserChange) {
    setActed(todo.id);
    void run((client) => sendChange(client, subject, m.undo.todo(verb, todo.content), change));
  }
  const move = (todo: Todo, to: Way | Slot) => send(todo, m.undo.moved, { move: { id: todo.id, to } });
  const setStatus = (todo: Todo, status: TodoStatus) =>
    send(todo, m.undo.statuses[status], {
      todo: { id: todo.id, from: { content: todo.content, status: todo.status }, to: { status } },
    });
  const edit = (todo?: Todo) =>
    showDialog(<TodoEditor draft={newDraft("todo", subject, { todo: todo && editableFields(todo) })} />);
  const moveByKey = (event: KeyboardEvent, todo: Todo) => {
    const way = KEYS[event.key];
    if (way) event.preventDefault();
    if (way && slotTowards(todos, todo, way)) move(todo, way);
  };
  const archive = () => {
    setActed(undefined);
    void runOnce((client) => client.post("complete", targetOf(subject)));
  };

  const add = (
    <Button class="quiet" icon="add" onClick={() => edit()}>
      {m.todos.add}
    </Button>
  );
  return (
    <Panel heading={m.todos.heading} aside={add}>
      {todos.length === 0 && <p class="empty">{m.todos.none}</p>}
      {todos.length > 0 && todos.every(isFinished) && (
        <Notice tone="info">
          {m.todos.allFinished}
          <Button icon="archive" onClick={archive}>
            {m.todos.archive}
          </Button>
        </Notice>
      )}
      {!todos.some(({ id }) => id === acted) && <ErrorNotice error={error} />}
      {todos.length > LIMITS.shortList && <Shortcuts todos={todos} />}
      <TodoList
        task={task}
        live
        actions={(todo) => (
          <>
            <div class="row-buttons">
              <Button
                class="quiet square grip"
                icon="grip"
                label={m.todos.reorder(todo.id)}
                title={m.todos.reorderHint}
                onPointerDown={(event) => drag(event, todos, todo, (slot) => move(todo, slot))}
                onKeyDown={(event) => moveByKey(event, todo)}
              />
              <Button
                class="quiet square"
                icon="more"
                label={m.todos.actions(todo.id)}
                aria-expanded={expanded === todo.id}
                onClick={() => setExpanded(expanded === todo.id ? undefined : todo.id)}
              />
            </div>
            {expanded === todo.id && <TodoActions {...{ todos, todo, edit, setStatus, move }} />}
            {acted === todo.id && <ErrorNotice error={error} />}
          </>
        )}
      />
      <UndoBar key={subject.id} task={subject} />
    </Panel>
  );
}

interface TodoActionsProps {
  todos: Todo[];
  todo: Todo;
  edit(todo: Todo): void;
  setStatus(todo: Todo, status: TodoStatus): void;
  move(todo: Todo, way: Way): void;
}

/** A button that has nothing to do is only marked as disabled, since a disabled one would drop the focus. */
function TodoActions({ todos, todo, edit, setStatus, move }: TodoActionsProps) {
  const { m, saves } = usePage();
  // While a change is on its way the row does not show it yet, so any button may have something to do.
  const canBecome = (status: TodoStatus) => saves.isSaving || status !== todo.status;
  const doing = (possible: unknown, act: () => void) => ({
    "aria-disabled": !possible,
    onClick: () => possible && act(),
  });
  return (
    <div class="todo-actions">
      <Button icon="edit" onClick={() => edit(todo)}>
        {m.todos.edit}
      </Button>
      {STATUS_BUTTONS.map((status) => (
        <Button key={status} icon={status} {...doing(canBecome(status), () => setStatus(todo, status))}>
          {m.todos.setStatus[status]}
        </Button>
      ))}
      <div>
        {WAYS.map((way) => (
          <Button
            key={way}
            class="square"
            icon={way}
            label={m.todos[way]}
            {...doing(slotTowards(todos, todo, way), () => move(todo, way))}
          />
        ))}
      </div>
    </div>
  );
}

/** A browser takes the focus from an element that is moved, as a reordered row is. This gives it back. */
function useKeptFocus() {
  const focused = document.activeElement;
  const top = focused?.closest<HTMLElement>(".todo")?.offsetTop;
  useLayoutEffect(() => {
    if (!(focused instanceof HTMLElement)) return;
    if (document.activeElement !== focused) focused.focus({ preventScroll: true });
    const hasMoved = focused.closest<HTMLElement>(".todo")?.offsetTop !== top;
    if (hasMoved && focused.matches(".grip:focus-visible")) focused.scrollIntoView({ block: "nearest" });
  });
}
