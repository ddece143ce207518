import { isReworded } from "../../plan-file/rules/match-steps.js";
import { normalised } from "../../text/lines.js";
import { type Change, changesBetween, type TaskOutline } from "./changes.js";
import { currentTodo, isClaimed, withOneInProgress } from "./in-progress.js";
import { followRenumbering } from "./merge-base.js";
import {
  collectDetails,
  DETAIL_KEYS,
  isFinished,
  type ListedDraft,
  sameDetail,
  type Todo,
  type TodoDraft,
  type TodoPatch,
  type TodoRef,
  type TodoStatus,
} from "./todo.js";
import { matchDrafts } from "./todo-list.js";

const MIN_ALIKE = 30;

/** The todo that a draft stands for: as the base has it, as it is, or both. A new one has neither. */
interface Match {
  draft: ListedDraft;
  old?: Todo;
  now?: Todo;
}

/**
 * A model sent `drafts` while it took the list to be `base`, but it is now `actual`. Returns the drafts that make the
 * model's changes without undoing the others.
 */
export function mergeDrafts(base: TaskOutline, actual: TaskOutline, drafts: readonly ListedDraft[]): ListedDraft[] {
  const changes = changesBetween({ ...base, todos: followRenumbering(base.todos, actual.todos) }, actual);
  if (!changes.some((change) => !("text" in change))) return [...drafts];
  const matches = matchAgainstBoth(base, actual, drafts);

  let merged = matches.flatMap(({ draft, old, now }): ListedDraft[] => {
    const ref = draft.ref ?? draft.key ?? draft.id;
    // An id that the model made up must not land on a todo that it has never seen.
    if (!now) return old ? [] : [{ ...draft, ref, id: undefined }];
    return [{ ...mergeTodo(old ?? { id: now.id, content: "", status: "pending" }, now, draft), ref }];
  });

  if (changes.some((change) => change.kind === "reordered") || matches.some(({ old, now }) => now && !old))
    merged = inOrderOf(actual.todos, merged);

  // What was added or changed meanwhile stays, after the todo that it follows now.
  const touched = new Set(changes.flatMap((change) => ("todo" in change ? [change.todo.id] : [])));
  let position = 0;
  for (const { id, content, status } of actual.todos) {
    const index = merged.findIndex((draft) => draft.id === id);
    if (index >= 0) position = index + 1;
    else if (touched.has(id)) merged.splice(position++, 0, { id, content, status, ref: `#${id}` });
  }

  const workers = new Map<number | undefined, string | undefined>(
    actual.todos.filter(isClaimed).map((todo) => [todo.id, todo.worker]),
  );
  const current = currentTodo(actual.todos);
  return withOneInProgress(
    merged.map((draft) => ({ ...draft, worker: workers.get(draft.id) })),
    (draft) => draft.id === current?.id,
  );
}

/** A new draft may depend on any that the model put before it, so it comes after all of those. */
function inOrderOf(todos: readonly Todo[], drafts: readonly ListedDraft[]): ListedDraft[] {
  const ordered = todos.flatMap((todo) => drafts.filter((draft) => draft.id === todo.id));
  let position = 0;
  for (const draft of drafts) {
    if (draft.id === undefined) ordered.splice(position++, 0, draft);
    else position = Math.max(position, ordered.indexOf(draft) + 1);
  }
  return ordered;
}

/** The base once the model has sent `drafts`, and they have been merged into what is now `actual`. */
export function baseAfterList(base: TaskOutline, actual: TaskOutline, drafts: readonly TodoDraft[]): TaskOutline {
  const todos = matchAgainstBoth(base, actual, drafts).flatMap(({ draft, old, now = old }): Todo | [] => {
    if (!now) return [];
    const { content, status = (old ?? now).status } = draft;
    const details = collectDetails((key) => (sameDetail(draft, now, key) ? now : (old ?? now))[key]);
    return { id: now.id, key: now.key, content, status, ...details };
  });
  return { ...base, todos };
}

/** What the task has and a list that the model sent did not. A finished todo may be left out without a word. */
export function changesKept(base: TaskOutline, actual: TaskOutline, drafts: readonly TodoDraft[]): Change[] {
  const todos = matchAgainstBoth(base, actual, drafts).flatMap(({ draft, old, now = old }): Todo[] => {
    if (!now) return [];
    const { content, status = now.status } = draft;
    const details = collectDetails((key) => (old && draft[key] && sameDetail(draft, old, key) ? old : now)[key]);
    return [{ ...now, content, status, ...details }];
  });
  return changesBetween({ ...actual, todos }, actual).filter(
    (change) => change.kind !== "added" || !isFinished(change.todo),
  );
}

/**
 * A patch is deliberate, so it overrules whatever the model has `read`. It does not overrule a change that the model could
 * not have known of, nor bring back the old text that it carries beside another change.
 */
export function mergePatch(base: TaskOutline, read: TaskOutline, now: Todo, patch: TodoPatch): TodoPatch {
  const [old = now, seen = now] = [base, read].map(({ todos }) =>
    followRenumbering(todos, [now]).find(({ id }) => id === now.id),
  );
  const isOnlyText = !patch.status && !patch.before && DETAIL_KEYS.every((key) => patch[key] === undefined);
  const isStaleText = seen.content !== now.content || (patch.content === old.content && !isOnlyText);
  const merged = { ...patch };
  if (isStaleText) delete merged.content;
  if (patch.status && mergeStatus(seen.status, now.status, patch.status)) delete merged.status;
  for (const key of DETAIL_KEYS) if (!sameDetail(seen, now, key)) delete merged[key];
  return merged;
}

/** A draft may have the text of the base, the new text, or the model's own version of the new text. */
function matchAgainstBoth(base: TaskOutline, actual: TaskOutline, drafts: readonly TodoDraft[]): Match[] {
  const olds = followRenumbering(base.todos, actual.todos);
  const oldById = new Map<number | undefined, Todo>(olds.map((todo) => [todo.id, todo]));
  const nowById = new Map<number | undefined, Todo>(actual.todos.map((todo) => [todo.id, todo]));
  const texts = drafts.map(({ content }) => normalised(content));
  const changed = actual.todos.filter(({ id, content }) => oldById.get(id)?.content !== content);
  const takenIn = new Map(
    changed.filter((todo) => texts.includes(normalised(todo.content))).map((todo) => [todo.id, todo]),
  );

  const known = [
    ...olds.map((old) => takenIn.get(old.id) ?? old),
    ...[...takenIn.values()].filter(({ id }) => !oldById.has(id)),
  ];
  // A todo that the base lacks is known by its text alone.
  const ids = matchDrafts(known, drafts).map((todo, index) =>
    todo && (oldById.has(todo.id) || normalised(todo.content) === texts[index]) ? todo.id : undefined,
  );
  for (const [index, text] of texts.entries()) {
    ids[index] ??= changed.find(({ id, content }) => !ids.includes(id) && isVersionOf(normalised(content), text))?.id;
  }
  return drafts.map((draft, index) => ({ draft, old: oldById.get(ids[index]), now: nowById.get(ids[index]) }));
}

/** Such as a text that was cut short. Two short ones, such as "Step 1" and "Step 2", are alike by chance. */
function isVersionOf(text: string, sent: string): boolean {
  return (
    Math.min(text.length, sent.length) >= MIN_ALIKE &&
    (text.startsWith(sent.replace(/\.+$/, "")) || isReworded(text, sent))
  );
}

function mergeTodo(old: Todo, now: Todo, draft: TodoDraft): TodoDraft {
  return {
    id: now.id,
    content: now.content === old.content ? draft.content : now.content,
    ...collectDetails<TodoRef>((key) => (sameDetail(now, old, key) ? draft[key] : undefined)),
    status: mergeStatus(old.status, now.status, draft.status ?? old.status) ?? draft.status,
  };
}

/** The status to keep in place of the model's, if any. Going on with a todo that is still to be done undoes nothing. */
function mergeStatus(old: TodoStatus, now: TodoStatus, sent: TodoStatus): TodoStatus | undefined {
  const movesOn = (now === "in_progress" || now === "pending") && sent !== old && sent !== "pending";
  return now === old || movesOn ? undefined : now;
}
