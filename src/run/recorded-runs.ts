import { Folder } from "../files/folder.js";
import { hasEnded } from "../process/process-mark.js";
import { isRecord } from "../schema/fields.js";
import { jsonIn } from "../schema/json.js";
import { encodeKey } from "../store/encoding.js";
import type { TaskRef } from "../task/rules/task.js";
import type { Runtime } from "../workspace/context.js";
import type { RunEvent } from "./events.js";

// What another process can read of runs, from their journals. `runs` is the scope's `runsFolder`.

export interface RecordedRun {
  /** The task's id. */
  task: string;
  process: string;
  startedAt: string;
  events: (RunEvent & { at: string })[];
  /** It has ended, or was killed. */
  isOver: boolean;
}

/** It has a folder for each task that has been run. */
export function runsFolder({ dataRoot, scope }: Pick<Runtime, "dataRoot" | "scope">): Folder {
  return new Folder(dataRoot, scope ? `state/runs/scope-${encodeKey(scope)}` : "state/runs");
}

/** The paths of the journals of the tasks that have had this slug, oldest first. */
export function journalsOf(runs: Folder, slug: string): string[] {
  return runs.list(slug, "files").flatMap((name) => (/^run-.*\.jsonl$/.test(name) ? `${slug}/${name}` : []));
}

/** There is none for a run that never started, as when another held the checkout. A line that is half written is skipped. */
export function readRun(runs: Folder, journal: string): RecordedRun | undefined {
  const [head, ...lines] = (runs.read(journal) ?? "").split("\n").map(jsonIn).filter(isRecord);
  const events = lines as RecordedRun["events"];
  if (!head || !events.some(({ type }) => type === "run_started")) return undefined;
  const process = String(head.process);
  const isOver = events.at(-1)?.type === "run_ended" || hasEnded(process);
  return { task: String(head.task_id), process, startedAt: String(head.at), events, isOver };
}

/** Oldest first, and without those of an earlier task that had the same name. */
export function runsOf(runs: Folder, { id, slug }: TaskRef): RecordedRun[] {
  return journalsOf(runs, slug)
    .flatMap((journal) => readRun(runs, journal) ?? [])
    .filter(({ task }) => task === id);
}

/** Changes whenever a run writes to its journal. */
export function journalsStamp(runs: Folder): string {
  const journals = runs.list("", "folders").flatMap((slug) => journalsOf(runs, slug));
  return journals.map((journal) => `${journal} ${runs.stat(journal)?.size}`).join();
}
