import { TaskkeelError } from "../../errors/errors.js";
import type { Caller } from "../../tools/rules/api.js";
import { Dependencies } from "./dependencies.js";
import { claimOf, isClaimed } from "./in-progress.js";
import type { Task } from "./task.js";
import type { Lease, StoredTodo } from "./todo.js";
import { idLabel } from "./todo-ids.js";
import { withStatus, withTodo } from "./todo-list.js";

// Several agents share a task by claiming its steps. A claim holds for as long as its worker shows signs of life.

const LEASE_MINUTES = 30;
/** A sign of life is stored no more often than this, so that most calls write nothing. */
const RENEWAL_MINUTES = 5;
const SHOWN_NAME = 16;

/** A session, or one of its subagents. */
export interface Worker {
  name: string;
  /** The worker for which a subagent works. */
  parent?: string;
  process?: string;
}

/** What it takes to tell whether a worker is alive. */
export interface Liveness {
  now: string;
  hasEnded(process: string): boolean;
}

export function workerOf({ session, subagent, agent }: Caller, process?: string): Worker | undefined {
  const name = [session, agent ?? (subagent && "subagent")].filter(Boolean).join("/");
  return name ? { name, parent: subagent ? (session ?? "") : undefined, process } : undefined;
}

/** Hosts' ids are long, and some begin with the time, so the end is what tells them apart. */
export function workerLabel(name: string): string {
  return name.replace(/[^/]+/g, (part) => (part.length > SHOWN_NAME ? part.slice(-8) : part));
}

/** Who to name as the author of a note or a change. A task with one agent needs no names. */
export function authorOn({ todos }: Task, worker: Worker | undefined): string | undefined {
  return worker && todos.some((todo) => todo.worker) ? workerLabel(worker.name) : undefined;
}

/** Gives the worker its own step if it has one, else the first that is ready and that no living worker is on. */
export function claim(task: Task, worker: Worker, liveness: Liveness): Task {
  const graph = new Dependencies(task.todos);
  const isReady = (todo: StoredTodo): boolean => graph.waitsFor(todo).length === 0;
  const isFree = (todo: StoredTodo): boolean =>
    todo.status === "pending" || (todo.status === "in_progress" && !isHeld(todo, liveness));
  const chosen =
    claimOf(task.todos, worker.name) ??
    task.todos.find((todo) => todo.lease?.worker === worker.name && isReady(todo)) ??
    task.todos.find((todo) => isFree(todo) && isReady(todo));
  return chosen ? withTodo(task, claimed(withStatus(chosen, "in_progress", liveness.now), worker, liveness.now)) : task;
}

/** Notes who has started a step without claiming it. A worker that held a claim moves it there. */
export function withStarter(before: Task | undefined, after: Task, worker: Worker | undefined, now: string): Task {
  const wasStarted = new Set(before?.todos.flatMap((todo) => (todo.status === "in_progress" ? todo.id : [])));
  const started = after.todos.find((todo) => todo.status === "in_progress" && !todo.lease && !wasStarted.has(todo.id));
  if (!started || !worker) return after;
  if (!before || !claimOf(before.todos, worker.name))
    return withTodo(after, { ...started, lease: leaseFor(worker, now) });
  const held = claimOf(after.todos, worker.name);
  return withTodo(held ? withTodo(after, withStatus(held, "pending", now)) : after, claimed(started, worker, now));
}

/** The same task, unless it is time to store a sign of life. */
export function renewLease(task: Task, worker: Worker, now: string): Task {
  const todo = task.todos.find(({ lease }) => lease?.worker === worker.name);
  if (!todo?.lease) return task;
  const { process = todo.lease.process } = worker;
  if (minutesSince(todo.lease, now) < RENEWAL_MINUTES && process === todo.lease.process) return task;
  return withTodo(task, { ...todo, lease: leaseFor({ ...worker, process }, now) });
}

/** For a conversation that takes the place of another. */
export function handOver(task: Task, from: string, to: Worker, now: string): Task {
  const todo = task.todos.find(({ lease }) => lease?.worker === from);
  if (!todo) return task;
  return withTodo(task, isClaimed(todo) ? claimed(todo, to, now) : { ...todo, lease: leaseFor(to, now) });
}

/**
 * Refuses a worker's change to the status of a step that another has claimed. A session may end its own subagents'
 * steps, and a subagent may change nothing but the step that it claimed.
 */
export function requireOwnStep(todo: StoredTodo, worker: Worker | undefined, liveness: Liveness): void {
  if (!worker || todo.worker === worker.name) return;
  const holder = isClaimed(todo) && isHeld(todo, liveness) ? todo.worker : undefined;
  if (holder && !holder.startsWith(`${worker.name}/`))
    throw new TaskkeelError("claimed", (m) => m.claimedByOther(idLabel(todo), workerLabel(holder)));
  if (worker.parent !== undefined) throw new TaskkeelError("subagent", (m) => m.subagentCannotChange);
}

export function isHeld({ lease }: StoredTodo, { now, hasEnded }: Liveness): boolean {
  return lease !== undefined && minutesSince(lease, now) < LEASE_MINUTES && !(lease.process && hasEnded(lease.process));
}

function minutesSince({ seen_at }: Lease, now: string): number {
  return (Date.parse(now) - Date.parse(seen_at)) / 60_000;
}

function leaseFor({ name, process }: Worker, now: string): Lease {
  return { worker: name, seen_at: now, process };
}

export function claimed(todo: StoredTodo, worker: Worker, now: string): StoredTodo {
  return { ...todo, worker: worker.name, lease: leaseFor(worker, now) };
}
