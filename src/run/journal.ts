import { appendFileSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Folder } from "../files/folder.js";
import { processMark } from "../process/process-mark.js";
import type { TaskRef } from "../task/rules/task.js";
import type { RunEvent } from "./events.js";
import { journalsOf, readRun } from "./recorded-runs.js";
import type { WorkingCopy } from "./working-copy.js";

/** A run's events on disk, one file to a run. Its first line has the `task_id`, and the mark of the run's `process`. */
export class Journal {
  readonly #file: string;
  /** Of this run and the task's earlier ones, oldest first. */
  readonly #events: RunEvent[];

  constructor(runs: Folder, { id, slug }: TaskRef) {
    // An earlier task may have had the same name.
    const earlier = journalsOf(runs, slug).map((journal) => readRun(runs, journal));
    this.#events = earlier.flatMap((run) => (run?.task === id ? run.events : []));
    this.#file = runs.describe(`${slug}/run-${Date.now()}-${process.pid}.jsonl`);
    mkdirSync(dirname(this.#file), { recursive: true, mode: 0o700 });
    this.#append({ task_id: id, process: processMark() });
  }

  add(event: RunEvent): void {
    if (event.type === "agent_active") return;
    this.#events.push(event);
    this.#append(event);
  }

  /** The last message of each step's agent, by the step's id, oldest first. */
  lastMessages(): Map<number, string> {
    const messages = new Map<number, string>();
    for (const event of this.#events) {
      if (event.type !== "step_ended" || !event.said) continue;
      messages.delete(event.step.id);
      messages.set(event.step.id, event.said);
    }
    return messages;
  }

  /** What the task's steps have installed in their own copies, each in its latest version, and `place` lacks. */
  async packagesMissingFrom(place: WorkingCopy | undefined): Promise<string[]> {
    const installed = this.#events.flatMap((event) => (event.type === "step_ended" && event.installed) || []);
    if (!place || installed.length === 0) return [];
    const latest = new Map(installed.map((each) => [each.slice(0, each.lastIndexOf("@")), each]));
    const present = await place.packages();
    return [...latest.values()].filter((each) => !present.has(each));
  }

  /** The patch with what a step had done when it was interrupted. */
  unfinishedWork(id: number): string | undefined {
    let patch: string | undefined;
    for (const event of this.#events)
      if (event.type === "changes_recovered" && event.step_id === id) patch = event.patch;
      else if (event.type === "step_ended" && event.step.id === id)
        patch = event.outcome === "interrupted" ? event.patch : undefined;
    return patch;
  }

  #append(entry: object): void {
    appendFileSync(this.#file, `${JSON.stringify({ ...entry, at: new Date().toISOString() })}\n`, { mode: 0o600 });
  }
}
