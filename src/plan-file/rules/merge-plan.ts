import { invalid } from "../../schema/fields.js";
import { Dependencies, withLinks } from "../../task/rules/dependencies.js";
import { currentTodo } from "../../task/rules/in-progress.js";
import type { Task } from "../../task/rules/task.js";
import { type DetailKey, isFinished, type StoredTodo } from "../../task/rules/todo.js";
import { numberDrafts, ownNumber, sameKey } from "../../task/rules/todo-ids.js";
import { newTodo, withFields, withoutDetails, withStatus } from "../../task/rules/todo-list.js";
import { isAnotherPlan, matchSteps } from "./match-steps.js";
import type { PlanStep } from "./plan.js";

/** In a plan with ids of its own, spare numbers start here, so that none can be taken for one of the plan's. */
const FIRST_SPARE_ID = 1001;
const FROM_THE_FILE = ["phase", "priority", "detail", "check"] as const satisfies DetailKey[];

export interface PlanVersions {
  /** The steps as they were last read. There are none for a new task. */
  base: readonly PlanStep[];
  steps: readonly PlanStep[];
  /** It is another copy of the file, such as another branch's. What that lacks has not been taken back by anyone. */
  onlyAdds?: boolean;
}

/** A todo on its way, with the step that it now stands for and that step's earlier version. */
interface Entry {
  todo: StoredTodo;
  step?: PlanStep;
  old?: PlanStep;
  isNew?: boolean;
}

type Linked = readonly (PlanStep | undefined)[];

/** Makes in the task the changes that were made in the file since `base`, and no others. */
export function mergePlan(task: Task, versions: PlanVersions, now: string): Task {
  if (isAnotherPlan(versions.base, versions.steps)) throw invalid((m) => m.plan.anotherPlan);
  const entries = pairUp(task, versions, now);
  const next_id = number(entries, task.next_id);
  const ids = new Map(entries.map(({ step, todo }) => [step, todo.id]));
  const indexes = new Map(versions.steps.map((step, index) => [step, index]));

  const todos = entries.map((entry): StoredTodo => {
    const { plan_step, ...todo } = entry.step ? updated(entry, entry.step, versions, now) : entry.todo;
    if (!entry.step) return todo;
    // A tick that has yet to be written stays due.
    const isDue = plan_step && todo.status === entry.todo.status && plan_step.done !== (todo.status === "completed");
    const done = isDue ? plan_step.done : todo.status === "completed";
    return { ...todo, plan_step: { index: indexes.get(entry.step) ?? 0, done } };
  });

  const earlierIds = new Map(entries.map(({ old, todo }) => [old, todo.id]));
  const idsOf = (steps: Linked = [], known = ids): number[] => steps.flatMap((step) => (step && known.get(step)) || []);
  const changedIds = (was: Linked | undefined, is: Linked | undefined): number[] | undefined =>
    String(idsOf(was, earlierIds)) === String(idsOf(is)) ? undefined : idsOf(is);
  const links = entries.map(({ step, old, isNew }) => {
    if (!step || !(isNew || (old && !versions.onlyAdds))) return undefined;
    const parents = changedIds([old?.parent], [step.parent]);
    return { parent: parents && (parents[0] ?? 0), after: changedIds(old?.after, step.after) };
  });
  const wasStarted = currentTodo(entries.map(({ todo }) => todo))?.id;
  return { ...task, todos: withOneStarted(withLinks(todos, links), wasStarted, now), next_id };
}

/** The new list, in its order. A todo that was taken out of the task stays out, although its step is still in the file. */
function pairUp(task: Task, { base, steps, onlyAdds }: PlanVersions, now: string): Entry[] {
  const olds = matchSteps(base, steps);
  const stepOf = new Map([...olds].map(([step, old]) => [old, step]));
  let entries = task.todos.map((todo): Entry => {
    const old = todo.plan_step && base[todo.plan_step.index];
    return { todo, old, step: old && stepOf.get(old) };
  });

  // A step that is new to the file may be a todo that the task has had all along.
  const unpaired = entries.filter(({ step, old }) => !step && (!old || onlyAdds));
  const found = matchSteps(
    unpaired.map(({ todo }) => todo),
    steps.filter((step) => !olds.has(step)),
    false,
  );
  for (const [step, todo] of found)
    Object.assign(unpaired.find((entry) => entry.todo === todo) ?? {}, { step, old: undefined });
  entries = entries.filter(({ todo, step, old }) => step || !old || onlyAdds || isFinished(todo));

  const keptOrder = steps.flatMap((step) => olds.get(step) ?? []);
  if (!onlyAdds && base.filter((old) => stepOf.has(old)).some((old, index) => old !== keptOrder[index])) {
    const ordered = steps.flatMap((step) => entries.filter((entry) => entry.step === step));
    entries = entries.map((entry) => (entry.step && ordered.shift()) || entry);
  }

  let position = 0;
  for (const step of steps) {
    const index = entries.findIndex((entry) => entry.step === step);
    if (index >= 0) position = index + 1;
    else if (!olds.has(step)) entries.splice(position++, 0, { todo: newTodo(0, now), step, isNew: true });
  }
  return entries;
}

/** Ids follow the file, so that 7 means the same step in both even after a renumbering. Returns the next id. */
function number(entries: Entry[], nextId: number): number {
  const keys = entries.flatMap(({ step }) => step?.key ?? []);
  const keyOf = ({ step, todo }: Entry): string | undefined =>
    step?.key ?? (keys.some((key) => sameKey(key, todo.key)) || (step && todo.plan_step) ? undefined : todo.key);
  const changed = entries.filter((entry) => entry.isNew || keyOf(entry) !== entry.todo.key);
  const steady = new Set(entries.filter((entry) => !changed.includes(entry)));
  const owned = new Set([...steady].flatMap(({ todo }) => (todo.key && ownNumber(todo) === todo.id ? todo.id : [])));
  const drafts = changed.map((entry) => ({ key: keyOf(entry) }));
  const wanted = new Set(drafts.map(ownNumber));
  const displaced = [...steady].filter(({ todo }) => wanted.has(todo.id) && !owned.has(todo.id));

  const spare = keys.length > 0 ? Math.max(nextId, FIRST_SPARE_ID) : nextId;
  const numbered = numberDrafts([...drafts, ...displaced.map(() => ({}))], spare, (id) => !owned.has(id));
  const renumbered = new Map<number, number>();
  for (const [index, entry] of [...changed, ...displaced].entries()) {
    const [id = 0, key] = [numbered.ids[index], keyOf(entry)];
    renumbered.set(entry.todo.id, id);
    entry.todo = { ...entry.todo, id, key };
  }
  const follow = (id: number): number => renumbered.get(id) ?? id;
  for (const entry of entries) {
    const { parent, after } = entry.todo;
    entry.todo = { ...entry.todo, parent: parent && follow(parent), after: after?.map(follow) };
  }
  return numbered.nextId;
}

function updated({ todo, old, isNew }: Entry, step: PlanStep, { onlyAdds }: PlanVersions, now: string): StoredTodo {
  if (!isNew && (!old || onlyAdds)) return step.status === "completed" ? withStatus(todo, "completed", now) : todo;

  const changed = FROM_THE_FILE.filter((key) => step[key] !== old?.[key]);
  const content = step.content === old?.content ? todo.content : step.content;
  const next = withFields(withoutDetails(todo, changed), {
    content,
    ...Object.fromEntries(changed.map((key) => [key, step[key]])),
  });
  const isSame = step.status === old?.status && step.reason === old.reason;
  // An emptied box takes back what the box said, and not what has happened to the todo since.
  if (isSame || (step.status === "pending" && todo.status !== old?.status)) return next;
  return { ...withStatus(next, step.status, now), reason: step.reason };
}

/** The first step that the file has newly marked as begun becomes the current one. A parent leaves that to its subtasks. */
function withOneStarted(todos: readonly StoredTodo[], wasStarted: number | undefined, now: string): StoredTodo[] {
  const graph = new Dependencies(todos);
  const started = todos.filter((todo) => currentTodo([todo]));
  const isFresh = (todo: StoredTodo): boolean => todo.id !== wasStarted;
  const current =
    started.find((todo) => isFresh(todo) && graph.descendants(todo).every(isFinished)) ??
    started.find((todo) => !isFresh(todo));
  return todos.map((todo) => (started.includes(todo) && todo !== current ? withStatus(todo, "pending", now) : todo));
}
