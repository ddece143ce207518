import { TaskkeelError } from "../../errors/errors.js";
import { isFinished, type ListedDraft, type Todo, type TodoRef } from "./todo.js";
import { findTodo, idLabel } from "./todo-ids.js";

// A todo waits for those in its `after`, for those that its parents wait for, and for its own subtasks. So a parent
// comes up last, when all that is left is to confirm it.

export class Dependencies<T extends Todo> {
  readonly #todos: readonly T[];
  readonly #byId: Map<number | undefined, T>;
  readonly #children = new Map<number | undefined, T[]>();

  constructor(todos: readonly T[]) {
    this.#todos = todos;
    this.#byId = new Map(todos.map((todo) => [todo.id, todo]));
    for (const todo of todos) {
      const siblings = this.#children.get(todo.parent) ?? [];
      this.#children.set(todo.parent, siblings);
      siblings.push(todo);
    }
  }

  /** Nearest first. A state file that was edited by hand may have parents in a ring. */
  ancestors(todo: Todo): T[] {
    const found = new Set<T>();
    for (let next = this.#byId.get(todo.parent); next && !found.has(next); next = this.#byId.get(next.parent))
      found.add(next);
    return [...found];
  }

  descendants(todo: Todo): T[] {
    const found = new Set(this.#children.get(todo.id));
    for (const each of found) for (const child of this.#children.get(each.id) ?? []) found.add(child);
    return [...found];
  }

  /** What keeps the todo from being started. */
  waitsFor(todo: Todo): T[] {
    const halted = this.ancestors(todo).filter(({ status }) => status === "blocked" || status === "cancelled");
    return [...halted, ...this.#prerequisites(todo).filter((each) => !isFinished(each))];
  }

  nextReady(): T | undefined {
    return this.#todos.find((todo) => todo.status === "pending" && this.waitsFor(todo).length === 0);
  }

  /** The todos of a cycle, with the first again at the end, if there is one. */
  findCycle(): T[] | undefined {
    const cleared = new Set<T>();
    const path = new Set<T>();
    const visit = (todos: readonly T[]): T[] | undefined => {
      for (const todo of todos) {
        if (cleared.has(todo)) continue;
        if (path.has(todo)) return [...[...path].slice([...path].indexOf(todo)), todo];
        path.add(todo);
        const cycle = visit(this.#prerequisites(todo));
        if (cycle) return cycle;
        path.delete(todo);
        cleared.add(todo);
      }
      return undefined;
    };
    return visit(this.#todos);
  }

  #prerequisites(todo: Todo): T[] {
    const ids = [todo, ...this.ancestors(todo)].flatMap(({ after = [] }) => after);
    return [...new Set([...ids.flatMap((id) => this.#byId.get(id) ?? []), ...(this.#children.get(todo.id) ?? [])])];
  }
}

export function nextReady<T extends Todo>(todos: readonly T[]): T | undefined {
  return new Dependencies(todos).nextReady();
}

/** The todo and its subtasks, in the order of the list. */
export function familyOf<T extends Todo>(todos: readonly T[], todo: T): T[] {
  const family = new Set([todo, ...new Dependencies(todos).descendants(todo)]);
  return todos.filter((each) => family.has(each));
}

type Links = Pick<ListedDraft, "id" | "key" | "ref" | "parent" | "after">;

/**
 * Gives each todo the `parent` and `after` of the draft in its place, as ids. Models renumber, so a reference means the
 * draft that carries it before it means a stored todo. Links to todos that are gone, such as those in `dropped`, go too.
 */
export function withLinks<T extends Todo>(
  todos: readonly T[],
  drafts: readonly (Links | undefined)[],
  dropped: readonly Todo[] = [],
): T[] {
  const ids = new Set(todos.map(({ id }) => id));
  const byRef = new Map(drafts.map((draft, index) => [draft?.ref ?? draft?.key ?? draft?.id, todos[index]]));
  const resolve = (ref: TodoRef, owner: Todo): number[] => {
    const found = byRef.get(ref) ?? findTodo(todos, ref);
    // Models fill a number that they don't mean with 0.
    if (found || ref === 0 || findTodo(dropped, ref)) return found ? [found.id] : [];
    throw new TaskkeelError("not_found", (m) => m.unknownLink(idLabel(owner), String(ref).slice(0, 60)));
  };

  const linked = todos.map((todo, index): T => {
    const link = (given: readonly TodoRef[] | undefined, kept: readonly number[]): number[] =>
      given ? [...new Set(given.flatMap((ref) => resolve(ref, todo)))] : kept.filter((id) => ids.has(id));
    const draft = drafts[index];
    const [parent] = link(draft?.parent === undefined ? undefined : [draft.parent], todo.parent ? [todo.parent] : []);
    const after = link(draft?.after, todo.after ?? []);
    const { parent: _parent, after: _after, ...rest } = todo;
    const isSame = parent === todo.parent && String(after) === String(todo.after ?? []);
    return isSame ? todo : ({ ...rest, ...(parent && { parent }), ...(after.length > 0 && { after }) } as T);
  });
  const hasLinks = drafts.some((draft) => draft?.parent !== undefined || draft?.after);
  const cycle = hasLinks && new Dependencies(linked).findCycle();
  if (cycle) throw new TaskkeelError("invalid_argument", (m) => m.cycle(cycle.map(idLabel)));
  return linked;
}
