import { expect } from "vitest";
import type { Task } from "../../src/task/rules/task.js";

// What must hold whatever happens. Nothing here works out what Taskkeel should do next, so it cannot share a wrong idea
// with the code. It only compares what is stored with what really happened.

/** What the walk has done, in its own words. */
export class History {
  planning = false;
  /** The checks whose latest run passed, with no edit since. */
  readonly passing = new Set<string>();
  /** By session, the task that it last started or resumed. */
  readonly taken = new Map<string, string>();
  /** By task, the rules and notes that it accepted. */
  readonly given = new Map<string, { rules: string[]; notes: string[] }>();
  /** By task and id, the text of every todo that has ever been seen. */
  readonly todoTexts = new Map<string, string>();
}

/** Every task by its slug, with the text of all its files. */
export type Snapshot = Map<string, Task & { note: string; files: string }>;

export interface Transition {
  step: string;
  session: string;
  refused: boolean;
  before: Snapshot;
  after: Snapshot;
  history: History;
}

const isFinished = ({ status }: { status: string }) => status === "completed" || status === "cancelled";

const visible = (task?: Task) => task && [task.place, task.rules, task.todos.map(({ id, status }) => [id, status])];

/** Each todo that is there now, beside what it was before the step. */
const todoChanges = ({ before, after }: Transition) =>
  [...after.values()].flatMap(({ slug, todos }) =>
    todos.map((todo) => ({ slug, todo, was: before.get(slug)?.todos.find(({ id }) => id === todo.id) })),
  );

export const INVARIANTS: Record<string, (transition: Transition) => void> = {
  "at most one todo is in progress"({ after }) {
    for (const { todos } of after.values())
      expect(todos.filter(({ status }) => status === "in_progress").length).toBeLessThanOrEqual(1);
  },

  "an id never comes to name another todo"(transition) {
    const { todoTexts } = transition.history;
    for (const { slug, todo } of todoChanges(transition)) {
      expect(todo.content).toBe(todoTexts.get(`${slug}#${todo.id}`) ?? todo.content);
      todoTexts.set(`${slug}#${todo.id}`, todo.content);
    }
  },

  "a todo becomes verified only if its check passed after the last edit"(transition) {
    if (transition.step === "rollback") return;
    for (const { todo, was } of todoChanges(transition))
      if (todo.verified && !was?.verified) expect([...transition.history.passing]).toContain(todo.check);
  },

  "only a rollback removes or reopens a todo"(transition) {
    const { step, before, after } = transition;
    if (step === "rollback") return;
    for (const { todo, was } of todoChanges(transition))
      if (was && isFinished(was)) expect(todo.status).toBe(was.status);
    for (const [slug, { todos }] of before)
      expect(after.get(slug)?.todos.map(({ id }) => id)).toEqual(expect.arrayContaining(todos.map(({ id }) => id)));
  },

  "no task, rule or note is ever lost"({ after, history }) {
    expect([...after.keys()].sort()).toEqual([...history.given.keys()].sort());
    for (const [slug, { rules, notes }] of history.given) {
      expect(after.get(slug)?.rules).toEqual(rules);
      for (const note of notes) expect(after.get(slug)?.files).toContain(note);
    }
  },

  "a task with nothing left to do is in the archive"({ after }) {
    for (const { todos, place } of after.values()) if (todos.every(isFinished)) expect(place).toBe("archive");
  },

  "a refused call changes nothing"({ refused, before, after }) {
    if (refused) expect([...after.values()].map(visible)).toEqual([...before.values()].map(visible));
  },

  "a session changes no task but its own"({ session, before, after, history }) {
    for (const [slug, task] of before)
      if (slug !== history.taken.get(session)) expect(visible(after.get(slug))).toEqual(visible(task));
  },

  "nothing is finished in Plan mode"(transition) {
    const { history, before, after } = transition;
    if (!history.planning) return;
    for (const { todo, was } of todoChanges(transition)) expect(isFinished(todo)).toBe(was ? isFinished(was) : false);
    for (const [slug, { place }] of after) if (place === "archive") expect(before.get(slug)?.place).toBe("archive");
  },
};
