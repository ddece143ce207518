import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { LIMITS } from "../../src/errors/limits.js";
import { type Slot, slotTowards, WAYS, type Way } from "../../src/steering/rules/reorder.js";
import type { UserChange } from "../../src/steering/rules/user-change.js";
import { editableFields, isFinished, type Todo, type TodoStatus } from "../../src/task/rules/todo.js";
import { useAction } from "../client/use-action.js";
import { usePage } from "../shell/page.js";
import { Icon } from "../ui/icon.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { Panel } from "../ui/panel.js";
import { type ActiveTask, sendChange, subjectOf, targetOf } from "./changes.js";
import { newDraft } from "./draft.js";
import { drag } from "./drag.js";
import { TodoEditor } from "./editors.js";
import { Shortcuts } from "./shortcuts.js";
import { TodoList } from "./todo-list.js";
import { UndoBar } from "./undo-bar.js";
import { useSaving } from "./use-saving.js";

const STATUS_BUTTONS = ["in_progress", "completed", "blocked", "cancelled", "pending"] as const;
const KEYS: Partial<Record<string, Way>> = { ArrowUp: "up", ArrowDown: "down", Home: "first" };

export function TodosPanel({ task }: { task: ActiveTask }) {
  const { m, showDialog } = usePage();
  const { run, error } = useAction();
  const [expanded, setExpanded] = useState<number>();
  const [acted, setActed] = useState<number>();
  const turn = useRef<Promise<unknown>>(Promise.resolve());
  const hint = useId();
  const subject = subjectOf(task);
  const { todos } = task;
  const saving = useSaving();
  useKeptFocus();

  /** Each click or key waits its turn, so that none of several quick ones is dropped. */
  function send(todo: Todo, verb: string, change: UserChange) {
    setActed(todo.id);
    const label = m.undo.todo(verb, todo.content);
    turn.current = saving.track(turn.current.then(() => run((client) => sendChange(client, subject, label, change))));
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
    void saving.track(run((client) => client.post("complete", targetOf(subject))));
  };

  const add = (
    <button type="button" class="quiet" onClick={() => edit()}>
      <Icon name="add" />
      {m.todos.add}
    </button>
  );
  return (
    <Panel heading={m.todos.heading} aside={add}>
      {todos.length === 0 && <p class="empty">{m.todos.none}</p>}
      {todos.length > 0 && todos.every(isFinished) && (
        <Notice tone="info">
          {m.todos.allFinished}
          <button type="button" onClick={archive}>
            <Icon name="archive" />
            {m.todos.archive}
          </button>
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
              <button
                type="button"
                class="quiet square grip"
                aria-label={m.todos.reorder(todo.id)}
                aria-describedby={hint}
                title={m.todos.reorderHint}
                onPointerDown={(event) => drag(event, todos, todo, (slot) => move(todo, slot))}
                onKeyDown={(event) => moveByKey(event, todo)}
              >
                <Icon name="grip" />
              </button>
              <button
                type="button"
                class="quiet square"
                aria-label={m.todos.actions(todo.id)}
                aria-expanded={expanded === todo.id}
                onClick={() => setExpanded(expanded === todo.id ? undefined : todo.id)}
              >
                <Icon name="more" />
              </button>
            </div>
            {expanded === todo.id && (
              <TodoActions {...{ todos, todo, edit, setStatus, move }} isSaving={saving.isSaving} />
            )}
            {acted === todo.id && <ErrorNotice error={error} />}
          </>
        )}
      />
      <p id={hint} hidden>
        {m.todos.reorderHint}
      </p>
      <UndoBar key={subject.id} task={subject} {...saving} />
    </Panel>
  );
}

interface TodoActionsProps {
  todos: Todo[];
  todo: Todo;
  /** The row may not show its last change yet, so any button may have something to do. */
  isSaving: boolean;
  edit(todo: Todo): void;
  setStatus(todo: Todo, status: TodoStatus): void;
  move(todo: Todo, way: Way): void;
}

/** A button that has nothing to do is only marked as disabled, since a disabled one would drop the focus. */
function TodoActions({ todos, todo, isSaving, edit, setStatus, move }: TodoActionsProps) {
  const { m } = usePage();
  const doing = (possible: unknown, act: () => void) => ({
    "aria-disabled": !possible,
    onClick: () => possible && act(),
  });
  return (
    <div class="todo-actions">
      <button type="button" onClick={() => edit(todo)}>
        <Icon name="edit" />
        {m.todos.edit}
      </button>
      {STATUS_BUTTONS.map((status) => (
        <button
          key={status}
          type="button"
          {...doing(isSaving || status !== todo.status, () => setStatus(todo, status))}
        >
          <Icon name={status} />
          {m.todos.setStatus[status]}
        </button>
      ))}
      <div>
        {WAYS.map((way) => (
          <button
            key={way}
            type="button"
            class="square"
            aria-label={m.todos[way]}
            title={m.todos[way]}
            {...doing(slotTowards(todos, todo, way), () => move(todo, way))}
          >
            <Icon name={way} />
          </button>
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
