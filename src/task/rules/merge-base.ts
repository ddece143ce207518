import type { TaskOutline } from "./changes.js";
import { collectDetails, sameValue, type Todo } from "./todo.js";

// A model's merge base is the task as its own lists have it. Say that a person rewords "Ship" to "Ship on Monday". The
// base goes on saying "Ship" until the model sends the new text, so a list with "Ship" in it asks for no change.

/** Chooses a value for the base, from the one that it has and those before and after a change. */
type Choice = <T>(base: T, before: T, after: T) => T;

/** The base once the model itself has changed the task from `before` to `after`. */
export function afterOwnChange(base: TaskOutline, before: TaskOutline, after: TaskOutline): TaskOutline {
  return combine(base, before, after, (kept, old, now) => (sameValue(old, now) ? kept : now));
}

/** The base once someone else has. If they restore a value that the base has, it takes the one that they replaced. */
export function afterOthersChange(base: TaskOutline, before: TaskOutline, after: TaskOutline): TaskOutline {
  return combine(base, before, after, (kept, old, now) => (sameValue(kept, now) ? old : kept));
}

/** A plan file can be renumbered. A step that has moved to another id takes that id, and displaces the one that had it. */
export function followRenumbering<T extends Todo>(todos: readonly T[], actual: readonly Todo[]): T[] {
  const texts = new Map(todos.map((todo) => [todo.id, todo.content]));
  const movedTo = new Map(actual.flatMap(({ id, content }) => (texts.get(id) === content ? [] : [[content, id]])));
  const stays = new Set(actual.flatMap(({ id, content }) => (texts.get(id) === content ? id : [])));
  const ids = todos.map(({ id, content }) => {
    const moved = stays.has(id) ? undefined : movedTo.get(content);
    if (moved !== undefined) movedTo.delete(content);
    return moved;
  });
  const taken = new Set(ids);
  return todos.map((todo, index) => {
    const id = ids[index] ?? (taken.has(todo.id) ? -Math.abs(todo.id) : todo.id);
    return id === todo.id ? todo : { ...todo, id };
  });
}

function combine(base: TaskOutline, before: TaskOutline, after: TaskOutline, choose: Choice): TaskOutline {
  const byId = ({ todos }: TaskOutline): Map<number, Todo> =>
    new Map(followRenumbering(todos, after.todos).map((todo) => [todo.id, todo]));
  const [inBase, inBefore, inAfter] = [byId(base), byId(before), byId(after)];

  const shared = (list: Map<number, Todo>): number[] =>
    [...list.keys()].filter((id) => inBase.has(id) && inBefore.has(id) && inAfter.has(id));
  const order = choose(shared(inBase), shared(inBefore), shared(inAfter));
  const placed = new Set(order);
  for (const list of [inAfter, inBefore, inBase]) {
    let previous: number | undefined;
    for (const id of list.keys()) {
      if (!placed.has(id)) order.splice(previous === undefined ? 0 : order.indexOf(previous) + 1, 0, id);
      placed.add(id);
      previous = id;
    }
  }

  const todos = order.flatMap((id) => {
    const old = inBefore.get(id) ?? inBase.get(id) ?? inAfter.get(id);
    if (!old || !choose(inBase.has(id), inBefore.has(id), inAfter.has(id))) return [];
    return combineTodo(inBase.get(id) ?? old, old, inAfter.get(id) ?? old, choose);
  });
  const rules = [...new Set([...base.rules, ...before.rules, ...after.rules])].filter((rule) =>
    choose(base.rules.includes(rule), before.rules.includes(rule), after.rules.includes(rule)),
  );
  return { title: choose(base.title, before.title, after.title), rules, todos };
}

function combineTodo(base: Todo, before: Todo, after: Todo, choose: Choice): Todo {
  return {
    id: after.id,
    key: after.key,
    content: choose(base.content, before.content, after.content),
    status: choose(base.status, before.status, after.status),
    ...collectDetails((key) => choose(base[key], before[key], after[key])),
  };
}
