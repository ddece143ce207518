export const STATUSES = ["pending", "in_progress", "completed", "cancelled", "blocked"] as const;

export type TodoStatus = (typeof STATUSES)[number];

export const PRIORITIES = ["high", "medium", "low"] as const;

/** How a caller names a todo: by its `id`, or by its `key`. */
export type TodoRef = number | string;

/**
 * The optional fields that the author of a todo may set. They are read, stored, compared, merged and edited through
 * `DETAIL_KEYS`, so a field that is added here needs no code of its own for any of that.
 */
export interface TodoDetails<Ref = number> {
  priority?: (typeof PRIORITIES)[number];
  /** A command that passes only once the step is done. Taskkeel never runs it. */
  check?: string;
  phase?: string;
  /** The todo of which this is a subtask. */
  parent?: Ref;
  /** The todos that have to be finished first. */
  after?: readonly Ref[];
  /** Why it is blocked or cancelled. */
  reason?: string;
  /** What the plan says below the step. A model is shown it only for its current one. */
  detail?: string;
}

export type DetailKey = keyof TodoDetails;

export const DETAIL_KEYS = Object.values<DetailKey>({
  priority: "priority",
  check: "check",
  phase: "phase",
  parent: "parent",
  after: "after",
  reason: "reason",
  detail: "detail",
} satisfies { [Key in DetailKey]: Key });

/** A todo as callers see it. Times are ISO 8601. */
export interface Todo extends TodoDetails {
  /** Unique within a task. It is the author's own number, if there is one: 7 for `7` and for `T007`. */
  id: number;
  /** The author's own id, such as `T007` or `2.3`. It is accepted wherever an id is. */
  key?: string;
  content: string;
  status: TodoStatus;
  /** Who has claimed it, or had claimed it when it ended. */
  worker?: string;
  /** Set when a todo with a check is completed: whether a fresh pass of that check shows that it is done. */
  verified?: boolean;
  /** It changed files and the tests passed, but nothing shows that they would have failed without it. */
  passing?: boolean;
  /** Tests that it edited, and that fail on its code as they were before. */
  edited_tests?: string[];
  /** It is verified, and the code was not the same when Taskkeel last looked. */
  code_changed?: boolean;
  /** It is verified, but git gave no answer when Taskkeel last looked, so it counts as claimed for now. */
  code_unknown?: boolean;
  /** The run that verified it, or a later one. */
  last_run?: CheckResult;
  /** The ids of the git trees of the working files when it started and when it ended. */
  start_tree?: string;
  end_tree?: string;
  /** The first hundred of the files that differ between those two. */
  files?: string[];
  created_at?: string;
  started_at?: string;
  finished_at?: string;
}

export interface CheckResult {
  passed: boolean;
  at: string;
  /** The working files, as the check left them. There is none outside git. */
  tree?: string;
  /** Where it ran, from the top of the project, if that was not the first place that a check runs in. */
  folder?: string;
  /** After a failure: when it last passed, if it ever has. */
  passed_at?: string;
}

/** A todo as a model or a template gives it. */
export interface TodoDraft extends TodoDetails<TodoRef> {
  id?: number;
  key?: string;
  content: string;
  status?: TodoStatus;
}

/** A draft among others. `ref` is what their `parent` and `after` call it, if that is not its id. */
export interface ListedDraft extends TodoDraft {
  ref?: TodoRef;
}

/** A change to the todo `id`, or without one a new todo. */
export interface TodoPatch extends Partial<Omit<TodoDraft, "id">> {
  id?: TodoRef;
  /** The todo in front of which it goes. */
  before?: TodoRef;
  /** The details to take away. */
  clear?: readonly DetailKey[];
}

/** Who works on a todo in progress, and the last sign that they are alive. */
export interface Lease {
  worker: string;
  seen_at: string;
  /** The process whose end is the worker's end, where that is known. */
  process?: string;
}

/** Ties a todo to a step of the task's plan file. */
export interface PlanStepLink {
  /** Its place among the steps of the file as it was last read. */
  index: number;
  /** Whether the todo was completed when it and the file last agreed. */
  done: boolean;
}

/** What has been seen of an open todo's check, or of the project's tests if it has none. */
export interface Evidence {
  /** It passed. With a `tree`, that holds for as long as the code is that tree, and without one until the next edit. */
  passed?: boolean;
  at?: string;
  tree?: string;
  folder?: string;
  /** The pass was of a check that is not this todo's alone. */
  shared?: boolean;
  /** It failed while the todo was in progress. */
  failed?: boolean;
  /** How many tests ran when it last did so, if the runner said. */
  ran?: number;
  /** A file was edited while the todo was in progress. */
  edited?: boolean;
}

export interface StoredTodo extends Todo {
  evidence?: Evidence;
  lease?: Lease;
  plan_step?: PlanStepLink;
  /** Keys of the stored todo that this version does not know. They are written back as they came. */
  extra?: Record<string, unknown>;
}

export function isFinished(todo: Pick<Todo, "status">): boolean {
  return todo.status === "completed" || todo.status === "cancelled";
}

/** The todo without what only the store needs. */
export function publicTodo({
  extra: _extra,
  evidence: _evidence,
  lease: _lease,
  plan_step: _step,
  ...todo
}: StoredTodo): Todo {
  return todo;
}

/** Collects the details for which `pick` has a value. */
export function collectDetails<Ref = number>(
  pick: <Key extends DetailKey>(key: Key) => TodoDetails<Ref>[Key],
): TodoDetails<Ref> {
  return Object.fromEntries(DETAIL_KEYS.map((key) => [key, pick(key)]).filter(([, value]) => value !== undefined));
}

/** A value that is missing and one that is `null` are the same. */
export function sameValue(one: unknown, other: unknown): boolean {
  return one === other || JSON.stringify(one ?? null) === JSON.stringify(other ?? null);
}

export function sameDetail(one: TodoDetails<TodoRef>, other: TodoDetails<TodoRef>, key: DetailKey): boolean {
  return sameValue(one[key], other[key]);
}

/** All of a todo that its author can set, without its times and its evidence. */
export function editableFields(todo: Todo): Todo {
  const { id, key, content, status } = todo;
  return { id, ...(key !== undefined && { key }), content, status, ...collectDetails((name) => todo[name]) };
}
