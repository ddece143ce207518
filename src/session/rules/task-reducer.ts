import { type Change, changesBetween, type TaskOutline } from "../../task/rules/changes.js";
import { baseAfterList } from "../../task/rules/merge.js";
import { afterOthersChange, afterOwnChange } from "../../task/rules/merge-base.js";
import { NOTES, type NoteName } from "../../task/rules/task.js";
import type { SessionEventOf, Transition } from "./events.js";
import type { SessionState, TaskSnapshot } from "./state.js";

// What a model knows of its task: what it was sent, what it can have read, and what its own lists say.

/** Whatever differs from the last sending is the work of others. */
export function taskSent(state: SessionState, snapshot: TaskSnapshot | undefined): SessionState {
  const { lastSent, unreadNotes = [] } = state;
  const sent = withSnapshot(state, snapshot);
  if (!snapshot || lastSent?.task !== snapshot.task) return sent;
  const unread = [...new Set([...unreadNotes, ...changedNotes(lastSent, snapshot)])];
  const mergeBase = differs(lastSent, snapshot)
    ? afterOthersChange(state.mergeBase ?? state.lastRead ?? lastSent, lastSent, snapshot)
    : state.mergeBase;
  return { ...sent, mergeBase, unreadNotes: unread.length > 0 ? unread : undefined };
}

export function taskWritten(state: SessionState, { snapshot, list }: SessionEventOf<"task_written">): SessionState {
  const { lastSent } = state;
  const sent = withSnapshot(state, snapshot);
  const base = state.mergeBase ?? (list && state.lastRead);
  if (!snapshot || !base || lastSent?.task !== snapshot.task) return sent;
  const changed = afterOwnChange(base, lastSent, snapshot);
  const mergeBase = list ? baseAfterList(changed, snapshot, list) : changed;
  return { ...sent, mergeBase: differs(mergeBase, snapshot) ? mergeBase : undefined };
}

export function taskLoaded(state: SessionState, event: SessionEventOf<"task_loaded">): Transition {
  const { task, snapshot, since, worker, isAutomatic } = event;
  const { lastSent } = state;
  const sent = isAutomatic ? withSnapshot(state, snapshot) : taskSent(state, snapshot);
  if (lastSent?.task !== task.id) return { state: sent };
  if (!snapshot) return { state: sent, effects: [{ type: "announce_archived", slug: task.slug }] };

  const changes = changesBetween(since ?? lastSent, snapshot).filter((change) => !isOthersProgress(change, worker));
  const notes = changedNotes(lastSent, snapshot);
  const rolledBackTo =
    snapshot.rolledBack?.at === lastSent.rolledBack?.at ? undefined : snapshot.rolledBack?.checkpoint;
  // Calls that the model has already sent were written without knowing of this, so the old outline is kept.
  const lastRead = state.lastRead ?? (differs(lastSent, snapshot) ? lastSent : undefined);
  const hasChanges = changes.length + notes.length > 0 || rolledBackTo !== undefined;
  return {
    state: { ...sent, lastRead },
    effects: hasChanges ? [{ type: "announce_changes", changes, notes, rolledBackTo }] : [],
  };
}

export function noteSeen(state: SessionState, { note, digest }: SessionEventOf<"note_seen">): SessionState {
  const { lastSent } = state;
  const unread = state.unreadNotes?.filter((each) => each !== note);
  return {
    ...state,
    lastSent: lastSent && { ...lastSent, notes: { ...lastSent.notes, [note]: digest } },
    unreadNotes: unread?.length ? unread : undefined,
  };
}

function withSnapshot(state: SessionState, snapshot: TaskSnapshot | undefined): SessionState {
  const { lastSent } = state;
  const unreminded = { reminded: undefined, reminders: undefined };
  if (!snapshot || lastSent?.task !== snapshot.task)
    return {
      ...state,
      ...unreminded,
      lastSent: snapshot,
      lastRead: undefined,
      mergeBase: undefined,
      unreadNotes: undefined,
    };
  return { ...state, lastSent: snapshot, ...(differs(lastSent, snapshot) && unreminded) };
}

function differs(one: TaskOutline, other: TaskOutline): boolean {
  return changesBetween(one, other).length > 0;
}

function changedNotes(before: TaskSnapshot, after: TaskSnapshot): NoteName[] {
  return NOTES.filter((note) => before.notes[note] !== after.notes[note]);
}

/** On a shared task, every worker would otherwise pay to hear of every step of every other. */
function isOthersProgress(change: Change, worker: string | undefined): boolean {
  if (change.kind !== "moved" || change.todo.status === "blocked") return false;
  return change.todo.worker !== undefined && change.todo.worker !== worker;
}
