import { LIMITS } from "../../errors/limits.js";
import type { Messages } from "../../messages/index.js";
import type { Mode } from "../../plan-mode/rules/mode.js";
import { currentTodo } from "../../task/rules/in-progress.js";
import { checkLabel, detailLabels, planFileLine, statusLabel, todoLabel, verdict } from "../../task/rules/labels.js";
import { entryExcerpt, noteEntries } from "../../task/rules/notes.js";
import { isLongPlan, type Phase, phasesOf } from "../../task/rules/phases.js";
import { stepFor, stepInFull } from "../../task/rules/position.js";
import { progress } from "../../task/rules/recap.js";
import { NOTES, type NoteName, type Task } from "../../task/rules/task.js";
import { isFinished, type Todo } from "../../task/rules/todo.js";
import { joinLines, oneLine, truncate } from "../../text/lines.js";
import { type Trail, trailBrief } from "./trail-brief.js";

/** Hosts pass on 10,000 characters whole. The rest is room for the lines that go with a brief. */
const HOST_LIMIT = 9600;
const TASK_SHARE = 0.4;
const FOOTER_ROOM = 300;
const MAX_TODO = 200;
const MAX_PHASE = 100;
/** How much of each part of a long plan is listed. */
const LISTED = 8;
const LISTED_FINISHED = 3;
/** A shorter piece of an entry would say too little to be worth its room. */
const MIN_EXCERPT = 60;

interface BriefSource {
  task: Task;
  mode: Mode;
  /** Whose brief it is, on a task that several share. */
  worker?: string;
  /** Lines about its age, its checkout and its branch. */
  staleness?: readonly string[];
  notes: Record<NoteName, string>;
}

interface BriefBudget {
  maxChars: number;
  /** Each note's share, for a brief that is sent with every request. */
  maxNoteChars?: number;
}

interface Section {
  heading: string;
  lines: string[];
  /** How many items are missing or cut short. */
  omitted: number;
}

/** What a model with no memory needs to carry on: its task, its trail, or both. */
export function briefWithTrail(
  source: BriefSource | undefined,
  trail: Trail,
  budget: BriefBudget,
  m: Messages,
): string {
  const maxChars = Math.min(budget.maxChars, HOST_LIMIT);
  const taskIn = (room: number): string => (source ? brief(source, { ...budget, maxChars: room }, m) : "");
  const trailBeside = (task: string): string => trailBrief(trail, maxChars - (task ? task.length + 1 : 0), m, task);
  // The rules and the current step come whatever they cost. The task also gets what the trail has no use for.
  const share = taskIn(Math.floor(maxChars * TASK_SHARE));
  const shown = trailBeside(share);
  const task = taskIn(maxChars - (shown ? shown.length + 1 : 0));
  return task.length > share.length ? joinLines(task, trailBeside(task)) : joinLines(share, shown);
}

/** A task's part of a brief. */
export function brief(source: BriefSource, budget: BriefBudget, m: Messages): string {
  const { task } = source;
  const head = essentials(source, m).join("\n");
  if (head.length > HOST_LIMIT - FOOTER_ROOM) {
    // Only a file that was edited past the limits gets here.
    return `${truncate(head, HOST_LIMIT - FOOTER_ROOM)}\n${m.brief.cut(task.slug)}`;
  }
  const { open, finished, later } = listedTodos(source);
  const unlisted = task.todos.filter((todo) => todo !== headStep(source)).length - open.length - finished.length;
  const entries = NOTES.map((name) => noteEntries(source.notes[name]));

  const render = (room: number): { text: string; whole: boolean } => {
    const space = new CharBudget(room);
    const openSection = todoSection(m.brief.open, open, space, m);
    const noteSections = noteSectionsOf(entries, space, budget.maxNoteChars ?? room, m);
    const phaseSection: Section = { heading: m.brief.otherPhases, lines: [], omitted: 0 };
    for (const phase of later)
      space.take(phaseSection, `- ${oneLine(phase.name ?? m.noPhase, MAX_PHASE)} [${progress(phase.todos)}]`);
    const finishedSection = todoSection(m.brief.finished, finished.toReversed(), space, m, task.todos);
    finishedSection.lines.reverse();

    const body = [openSection, phaseSection, ...noteSections, finishedSection].flatMap(({ heading, lines }) =>
      lines.length > 0 ? [heading, ...lines] : [],
    );
    const todosLeft = unlisted + openSection.omitted + finishedSection.omitted;
    const entriesLeft = noteSections.map((section) => section.omitted);
    const footer = leftOut(task, todosLeft, entriesLeft, m);
    return { text: [head, ...body, ...footer].join("\n"), whole: footer.length === 0 };
  };

  const room = Math.min(budget.maxChars, HOST_LIMIT) - head.length;
  const attempt = render(room);
  if (attempt.whole) return attempt.text;
  const allEntries = entries.map((each) => each.length);
  const longestFooter = leftOut(task, task.todos.length, allEntries, m).join("\n");
  return render(room - longestFooter.length - 1).text;
}

/** The step that is given in full. In a short list, one that has not begun is just the first of the open ones. */
function headStep({ task, worker }: BriefSource): Todo | undefined {
  return isLongPlan(task) ? stepFor(task, worker) : currentTodo(task.todos, worker);
}

function currentPhase(source: BriefSource): Phase<Todo> | undefined {
  const step = headStep(source) ?? source.task.todos.find((todo) => !isFinished(todo));
  return phasesOf(source.task.todos).find(({ todos }) => step && todos.includes(step));
}

/** Of a long plan, only what is under way or blocked, the start of the current phase, and the counts of the next phases. */
function listedTodos(source: BriefSource): { open: Todo[]; finished: Todo[]; later: Phase<Todo>[] } {
  const { todos } = source.task;
  const step = headStep(source);
  const open = todos.filter((todo) => !isFinished(todo) && todo !== step);
  if (todos.length <= LIMITS.shortList) return { open, finished: todos.filter(isFinished), later: [] };

  const inPhase = new Set(currentPhase(source)?.todos);
  const notPending = open.filter(({ status }) => status !== "pending");
  const upcoming = open.filter((todo) => todo.status === "pending" && inPhase.has(todo));
  const later = phasesOf(todos).filter((phase) => phase.todos.some((todo) => !isFinished(todo) && !inPhase.has(todo)));
  return {
    open: [...notPending.slice(0, LISTED), ...upcoming.slice(0, LISTED)],
    finished: [...inPhase].filter(isFinished).slice(-LISTED_FINISHED),
    later: later.slice(0, LISTED),
  };
}

/** The lines that go in whatever the budget. */
function essentials(source: BriefSource, m: Messages): string[] {
  const { task, mode, staleness = [] } = source;
  const [step, phase] = [headStep(source), currentPhase(source)];
  return [
    m.brief.label,
    m.brief.task(oneLine(task.title, LIMITS.title), task.slug, progress(task.todos), m.mode[mode]),
    ...staleness,
    ...(task.plan_file ? [planFileLine(task.plan_file, m)] : []),
    ...(phase?.name ? [m.brief.phase(oneLine(phase.name, MAX_PHASE), progress(phase.todos))] : []),
    ...(step ? [stepInFull(task, step, m)] : []),
    ...(task.rules.length > 0 ? [m.brief.rules, ...task.rules.map((rule) => `- ${oneLine(rule)}`)] : []),
    ...(task.cwd ? [m.brief.cwd(oneLine(task.cwd, MAX_TODO))] : []),
  ];
}

class CharBudget {
  left: number;

  constructor(characters: number) {
    this.left = characters;
  }

  /** Adds `line` to the section if it fits, along with the heading that a first line brings. */
  take(section: Section, line: string): boolean {
    const cost = line.length + this.overhead(section);
    if (cost > this.left) return false;
    this.left -= cost;
    section.lines.push(line);
    return true;
  }

  overhead(section: Section): number {
    return 1 + (section.lines.length === 0 ? section.heading.length + 1 : 0);
  }
}

function todoSection(heading: string, todos: readonly Todo[], space: CharBudget, m: Messages, all = todos): Section {
  const section: Section = { heading, lines: [], omitted: todos.length };
  for (const todo of todos) {
    const status = todo.status === "pending" || todo.status === "completed" ? "" : m.aside(statusLabel(todo, m));
    const detail = isFinished(todo)
      ? verdict(todo, m, all)
      : checkLabel(todo, m) + (todo.after ? m.aside(detailLabels(todo, m).after) : "");
    if (!space.take(section, `- ${todoLabel(todo, MAX_TODO)}${status}${detail}`)) break;
    if (oneLine(todo.content).length <= MAX_TODO) section.omitted--;
  }
  return section;
}

/** Every note gets its newest entry, cut to a fair share if need be, before any note gets a second. */
function noteSectionsOf(entries: readonly string[][], space: CharBudget, maxNoteChars: number, m: Messages): Section[] {
  const notes = NOTES.map((name, index) => {
    const waiting = [...(entries[index] ?? [])];
    const section: Section = { heading: m.brief.note(name), lines: [], omitted: waiting.length };
    return { section, waiting, allowance: maxNoteChars };
  });

  // Shortest first, so that what a short entry leaves of its share goes to the longer ones.
  const newestLength = (note: (typeof notes)[number]): number => note.waiting.at(-1)?.length ?? 0;
  let active = notes.filter((note) => note.waiting.length > 0).sort((a, b) => newestLength(a) - newestLength(b));
  while (active.length > 0) {
    active = active.filter((note, index, round) => {
      const entry = note.waiting.pop();
      if (entry === undefined) return false;
      const first = note.section.lines.length === 0;
      const share = first ? Math.floor(space.left / (round.length - index)) : space.left;
      const max = Math.min(share - space.overhead(note.section), note.allowance);
      if (entry.length > max) {
        if (first && max >= Math.min(MIN_EXCERPT, maxNoteChars)) space.take(note.section, entryExcerpt(entry, max));
        return false;
      }
      note.allowance -= entry.length;
      note.section.omitted--;
      return space.take(note.section, entry);
    });
  }
  return notes.map(({ section }) => ({ ...section, lines: section.lines.toReversed() }));
}

function leftOut(task: Task, todos: number, entries: readonly number[], m: Messages): string[] {
  const notes = NOTES.flatMap((name, index) => (entries[index] ? [`${name} ${entries[index]}`] : []));
  const parts = [
    ...(todos > 0 ? [m.brief.todosLeftOut(todos, task.slug)] : []),
    ...(notes.length > 0 ? [m.brief.entriesLeftOut(notes)] : []),
  ];
  return parts.length > 0 ? [m.brief.leftOut(parts)] : [];
}
