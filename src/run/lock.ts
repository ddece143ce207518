import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pidOf, processMark, processState } from "../process/process-mark.js";

// Two runs in one checkout would undo each other's work. Each run has a lock: a file in one folder, named for its process.

const WATCHDOG_WAIT_MS = 30_000;

/** What the next run has to know if this one is killed. */
export interface Leftovers {
  watchdog?: string;
  /** A run has either a folder of worktrees, or an agent in the user's checkout. */
  worktrees?: string;
  checkout?: { top: string; excluded: readonly string[] };
  /** The code that the agent left in that checkout, as the watchdog found it. */
  tree?: string;
}

export interface KilledRun extends Leftovers {
  lock: string;
}

/** The process id of another run that is alive. */
export function otherRun(folder: string): string | undefined {
  const mark = marksIn(folder).find((each) => processState(each) === "running");
  return mark && String(pidOf(mark));
}

export function ownLock(folder: string): string {
  return join(folder, processMark());
}

export function writeLock(lock: string, leftovers: Leftovers): void {
  mkdirSync(dirname(lock), { recursive: true });
  writeFileSync(lock, JSON.stringify(leftovers));
}

export function readLock(lock: string): Leftovers {
  return JSON.parse((existsSync(lock) && readFileSync(lock, "utf8")) || "{}");
}

/** It waits until their watchdogs have done their work. */
export async function killedRuns(folder: string): Promise<KilledRun[]> {
  const locks = marksIn(folder).flatMap((mark) => (processState(mark) === "ended" ? join(folder, mark) : []));
  const watchdogs = locks.map((lock) => readLock(lock).watchdog ?? "");
  const due = Date.now() + WATCHDOG_WAIT_MS;
  while (Date.now() < due && watchdogs.some((mark) => processState(mark) === "running")) await setTimeout(50);
  return locks.map((lock) => ({ ...readLock(lock), lock }));
}

function marksIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).filter((mark) => mark !== processMark()) : [];
}
