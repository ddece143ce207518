import { changesBetween, describeChange, type Outline } from "../core/changes.js";
import { clip } from "../core/excerpt.js";
import { noteDigest, noteEntries } from "../core/notes.js";
import { isOpen, NOTES, TASK_FILES, type Task } from "../core/task.js";
import { contextLimit, dueWarning } from "../core/usage.js";
import { readNotes } from "./briefing.js";
import type { Context } from "./context.js";
import { currentMode, howToBuild } from "./mode.js";

// What a model has been told, and the lines that bring it up to date. Each function marks its line as told.

const MAX_CONTENT = 80;
const MAX_NEWS = 2000;

/** From here on, the model is taken to have been told of the task as it is now. */
export async function markTold(context: Context, task: Task | undefined): Promise<void> {
  const { memory } = context;
  const { told } = memory;
  if (told?.task !== task?.id || task?.place === "archive") {
    delete memory.told;
    delete memory.known;
    delete memory.reminded;
  }
  if (!task || !isOpen(task)) return;

  const texts = await readNotes(context, task);
  const notes = {
    research: noteDigest(texts.research),
    design: noteDigest(texts.design),
    note: noteDigest(texts.note),
  };
  const todos = task.todos.map(({ id, content, status, check, priority }) => ({
    id,
    content,
    status,
    check,
    priority,
  }));
  if (told && changesBetween(told, task).length > 0) delete memory.reminded;
  memory.told = { task: task.id, title: task.title, rules: task.rules, todos, notes };
}

/**
 * As above, for a change that the model did not make. Calls that it has already sent were written without knowing of
 * it, so the old outline is kept until the model next reads.
 */
export async function markToldOfOthers(context: Context, task: Task): Promise<void> {
  const { memory } = context;
  const { told } = memory;
  if (told?.task === task.id && changesBetween(told, task).length > 0) memory.known ??= told;
  await markTold(context, task);
}

/** The model has edited one of the task's files itself. What others did to the rest is still news. */
export async function markOwnEdit(context: Context, task: Task, file: string | undefined): Promise<void> {
  const { told } = context.memory;
  const note = NOTES.find((name) => TASK_FILES[name] === file);
  if (told?.task !== task.id) return;
  if (note) told.notes[note] = noteDigest((await readNotes(context, task))[note]);
  else if (file === TASK_FILES.state) await markTold(context, task);
}

/** The model has now read all that it was told, so its next calls are written knowing of it. */
export function markRead({ memory }: Context): void {
  delete memory.known;
}

/** The task as the model took it to be when it wrote the call at hand. */
export function knownOutline({ memory }: Context, task: Task): Outline | undefined {
  return memory.told?.task === task.id ? (memory.known ?? memory.told) : undefined;
}

/** What others have done to the session's task since `since`, which defaults to the last telling. */
export async function taskNews(context: Context, task: Task | undefined, since?: Outline): Promise<string | undefined> {
  const { memory, m } = context;
  if (!task) return undefined;
  const { told } = memory; // As it was before this telling.
  await markToldOfOthers(context, task);
  if (told?.task !== task.id) return undefined;
  if (!isOpen(task)) return m.news.archived(task.slug);

  const changes = [
    ...changesBetween(since ?? told, task).map((change) => describeChange(change, m, MAX_CONTENT)),
    ...NOTES.filter((note) => told.notes[note] !== memory.told?.notes[note]).map(m.news.noteChanged),
  ];
  return changes.length > 0 ? m.news.changed(clip(changes.join("; "), MAX_NEWS)) : undefined;
}

export async function modeNews(context: Context): Promise<string | undefined> {
  const { memory, m } = context;
  const state = await currentMode(context);
  if (state.mode === (memory.mode ?? "build")) return undefined;
  memory.mode = state.mode;
  return state.mode === "plan" ? `${m.news.plan} ${howToBuild(context, state, m)}` : m.news.build;
}

/** A session with no open task has nowhere to save its findings, and is left in peace. */
export async function contextNews(context: Context, task: Task | undefined): Promise<string | undefined> {
  const { memory, config, m } = context;
  const { meter } = memory;
  const level = meter && dueWarning(meter, config);
  if (!meter || !level || !task || !isOpen(task)) return undefined;
  memory.meter = { ...meter, warned: level };

  const notes = await readNotes(context, task);
  const percent = Math.min(100, Math.floor((100 * meter.context) / (contextLimit(meter, config) ?? meter.context)));
  return m.news.contextFilling(
    percent,
    NOTES.filter((note) => noteEntries(notes[note]).length === 0),
  );
}
