import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { replaceFile } from "../files/replace-file.js";
import { pidOf, processMark, processState } from "../process/process-mark.js";
import { invalid } from "../schema/fields.js";
import type { Commit } from "./commits.js";
import type { RunMessages } from "./messages/index.js";
import type { Completion } from "./stored-steps.js";

// Two runs in one checkout would merge into the same files at once. Each run has a lock: a file in one folder, named for its process.

const WATCHDOG_WAIT_MS = 30_000;

/** All that is left to do for a step. It is written down first, so that the next run can finish it after a kill. */
export interface Landing extends Completion {
  worker: string;
  trees: { start_tree: string; end_tree: string };
  commit?: Commit;
}

/** What the next run has to know if this one is killed. */
export interface Leftovers {
  watchdog?: string;
  /** The task's id. */
  task?: string;
  /** By their folders, each with the step that is under way in it. Without a `tree`, the work is the copy's files. */
  copies?: Record<string, { step: number; base: string; tree?: string } | null>;
  landing?: Landing;
}

export function refuseSecondRun(folder: string, say: RunMessages): void {
  const other = marksIn(folder).find((mark) => processState(mark) === "running");
  if (other) throw invalid(() => say.refusal.otherRun(String(pidOf(other))));
}

/** This process's lock. */
export class Lock {
  readonly #file: string;
  leftovers: Leftovers = {};

  constructor(folder: string) {
    this.#file = join(folder, processMark());
  }

  update(change: Leftovers): void {
    this.leftovers = { ...this.leftovers, ...change };
    mkdirSync(dirname(this.#file), { recursive: true });
    replaceFile(this.#file, JSON.stringify(this.leftovers), { staged: `${dirname(this.#file)}.tmp-${process.pid}` });
  }

  noteCopy(folder: string, work: NonNullable<Leftovers["copies"]>[string]): void {
    this.update({ copies: { ...this.leftovers.copies, [folder]: work } });
  }

  release(): void {
    rmSync(this.#file, { force: true });
  }
}

function readLock(lock: string): Leftovers {
  return JSON.parse((existsSync(lock) && readFileSync(lock, "utf8")) || "{}");
}

/** It waits until their watchdogs have done their work. */
export async function killedRuns(folder: string): Promise<(Leftovers & { lock: string })[]> {
  const locks = marksIn(folder).flatMap((mark) => (processState(mark) === "ended" ? join(folder, mark) : []));
  const watchdogs = locks.map((lock) => readLock(lock).watchdog ?? "");
  const due = Date.now() + WATCHDOG_WAIT_MS;
  while (Date.now() < due && watchdogs.some((mark) => processState(mark) === "running")) await setTimeout(50);
  return locks.map((lock) => ({ ...readLock(lock), lock }));
}

function marksIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).filter((mark) => mark !== processMark()) : [];
}
