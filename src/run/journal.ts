import { appendFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Folder } from "../files/folder.js";
import { changedFiles, patchBetween } from "../git/snapshots/compare.js";
import type { WorkingCopy } from "../git/working-copy.js";
import { processMark } from "../process/process-mark.js";
import { maskSecrets } from "../secrets/mask.js";
import type { TaskRef } from "../task/rules/task.js";
import type { RunEvent } from "./events.js";
import { runsOf } from "./recorded-runs.js";

/**
 * What a run writes down on this machine, whatever the store: the logs of its attempts, the changes that it sets aside,
 * and a file of its events, whose first line has the `task_id` and the mark of the run's `process`.
 */
export class Journal {
  readonly folder: string;
  readonly #file: string;
  /** Of this run and the task's earlier ones, oldest first. */
  readonly #events: RunEvent[];

  constructor(runs: Folder, task: TaskRef) {
    this.#events = runsOf(runs, task).flatMap(({ events }) => events);
    this.folder = runs.describe(task.slug);
    this.#file = join(this.folder, `run-${Date.now()}-${process.pid}.jsonl`);
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    this.#append({ task_id: task.id, process: processMark() });
  }

  /** Returns the file's path. */
  async saveLog(step: number, text: string): Promise<string> {
    return this.#write((n) => `step-${step}-attempt-${n}.log`, await maskSecrets(text));
  }

  /** Returns the file's path, unless there are no changes. */
  async savePatch(step: number, { repository }: WorkingCopy, from: string, to: string): Promise<string | undefined> {
    if ((await changedFiles(repository, from, to)).length === 0) return undefined;
    return this.#write((n) => `step-${step}-changes-${n}.patch`, await patchBetween(repository, from, to, true));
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

  /** What the task's steps have installed in their own copies, each in its latest version. */
  installedPackages(): string[] {
    const installed = this.#events.flatMap((event) => (event.type === "step_ended" && event.installed) || []);
    return [...new Map(installed.map((each) => [each.slice(0, each.lastIndexOf("@")), each])).values()];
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

  #write(nameOf: (n: number) => string, content: string | Buffer): string {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    let n = 1;
    while (existsSync(join(this.folder, nameOf(n)))) n++;
    const file = join(this.folder, nameOf(n));
    // A patch is about to be the only copy of its changes.
    writeFileSync(file, content, { mode: 0o600, flush: Buffer.isBuffer(content) });
    return file;
  }
}
