import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { processMark } from "../process/process-mark.js";
import { jsonIn } from "../text/json-in.js";
import type { RunEvent } from "./events.js";
import type { WorkingCopy } from "./working-copy.js";

/** A run's events on disk, one file to a run. Its first line has the `task_id`, and the mark of the run's `process`. */
export class Journal {
  readonly #file: string;
  /** Of this run and the task's earlier ones, oldest first. */
  readonly #events: RunEvent[];

  constructor(folder: string, task: string) {
    const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^run-.*\.jsonl$/.test(name)) : [];
    this.#events = names.sort().flatMap((name) => {
      const [head, ...events] = readFileSync(join(folder, name), "utf8")
        .split("\n")
        .map((line) => jsonIn(line));
      // A later task may get the same name.
      return (head as { task_id?: string } | undefined)?.task_id === task ? (events.filter(Boolean) as RunEvent[]) : [];
    });
    this.#file = join(folder, `run-${Date.now()}-${process.pid}.jsonl`);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    this.#append({ task_id: task, process: processMark() });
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
