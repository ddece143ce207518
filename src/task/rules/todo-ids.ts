import { TaskkeelError } from "../../errors/errors.js";
import { normalised, oneLine } from "../../text/lines.js";
import { isFinished, type Todo, type TodoDraft, type TodoRef } from "./todo.js";

// Every todo has a whole number for an id, because tool schemas and programs expect one. The author's own id, such as
// T007, is kept beside it as the key, and lends it its number where it can.

const LISTED_IDS = 20;
/** A longer key, such as a UUID, is accepted and not shown. */
const SHOWN_KEY = 20;

type Identified = Pick<TodoDraft, "id" | "key">;

export function sameKey(one: string | undefined, other: string | undefined): boolean {
  return one !== undefined && one.toLowerCase() === other?.toLowerCase();
}

/** Such as `#7`, `#7 T007` or `#1004 2.3`. */
export function idLabel({ id, key }: Pick<Todo, "id" | "key">): string {
  return key === undefined || key === String(id) || key.length > SHOWN_KEY ? `#${id}` : `#${id} ${oneLine(key)}`;
}

/** The todo that has `ref` for its id, its key or its whole text. */
export function findTodo<T extends Todo>(todos: readonly T[], ref: TodoRef): T | undefined {
  if (typeof ref === "number" && !Number.isInteger(ref)) {
    const keys = todos.flatMap(({ key }) => (Number(key) === ref ? (key ?? []) : []));
    if (keys.length > 1) throw new TaskkeelError("invalid_argument", (m) => m.quoteTheId(keys));
    return todos.find(({ key }) => Number(key) === ref);
  }
  return (
    todos.find(({ id }) => id === ref) ??
    todos.find(({ key }) => sameKey(key, String(ref))) ??
    todos.find((todo) => idLabel(todo) === `#${ref}` || normalised(todo.content) === normalised(String(ref)))
  );
}

export function requireTodo<T extends Todo>(todos: readonly T[], ref: TodoRef): T {
  const found = findTodo(todos, ref);
  if (found) return found;
  const open = todos.filter((todo) => !isFinished(todo)).map((todo) => idLabel(todo).slice(1));
  const listed = open.length > LISTED_IDS ? [...open.slice(0, LISTED_IDS), "…"] : open;
  throw new TaskkeelError("not_found", (m) => m.unknownTodo(oneLine(String(ref), 60), listed));
}

/** The number that an author's id asks for: 7 for `7`, `T007` and `US-007`, and none for `2.3`. */
export function ownNumber({ id, key }: Identified): number | undefined {
  return (key === undefined ? id : Number(/^(?:\p{L}+[-_]?)?(\d{1,6})$/u.exec(key)?.[1])) || undefined;
}

/**
 * Gives each draft an id: its own number if that `isFree`, else the lowest from `nextId` that nobody has. A plain
 * number outranks one that is only part of a key.
 */
export function numberDrafts(
  drafts: readonly Identified[],
  nextId: number,
  isFree: (id: number) => boolean = (id) => id >= nextId,
): { ids: number[]; nextId: number } {
  const owners = new Map<number, Identified>();
  const isPlain = (draft: Identified): boolean => draft.key === undefined || /^\d+$/.test(draft.key);
  for (const draft of [...drafts.filter(isPlain), ...drafts.filter((each) => !isPlain(each))]) {
    const number = ownNumber(draft);
    if (number !== undefined && isFree(number) && !owners.has(number)) owners.set(number, draft);
  }

  let spare = nextId;
  const ids = drafts.map((draft) => {
    const number = ownNumber(draft);
    if (number !== undefined && owners.get(number) === draft) return number;
    while (owners.has(spare)) spare++;
    return spare++;
  });
  return { ids, nextId: Math.max(nextId - 1, ...ids) + 1 };
}
