import { skipUnusable } from "../errors/unusable.js";
import { EXIT } from "../run/events.js";
import { journalsOf, type RecordedRun, readRun, runsFolder } from "../run/recorded-runs.js";
import { progressOfSteps } from "../run/step-progress.js";
import { isOpen, type Task } from "../task/rules/task.js";
import type { Context } from "../workspace/context.js";
import { processOf } from "./host-process.js";
import type { AgentRecord, StoredAgent } from "./rules/record.js";
import { recentAgents } from "./rules/status-of.js";

const DAY_MS = 24 * 60 * 60 * 1000;

export type ScopeNow = Pick<Context, "tx" | "now" | "dataRoot" | "scope">;

/** The last `taskkeel run` of each task, as an agent whose session is `run:<slug>`. */
export async function runAgents(context: ScopeNow): Promise<StoredAgent[]> {
  const { tx, now } = context;
  const runs = runsFolder(context);
  const agents: StoredAgent[] = [];
  for (const slug of runs.list("", "folders")) {
    const run = journalsOf(runs, slug)
      .filter((journal) => Date.parse(now) - (runs.stat(journal)?.mtimeMs ?? 0) < DAY_MS)
      .reduceRight<RecordedRun | undefined>((later, journal) => later ?? readRun(runs, journal), undefined);
    const task = run && (await tx.findTask({ slug, id: run.task }).catch(skipUnusable));
    if (!task) continue;
    const last = run.events.at(-1);
    const isCutShort = run.isOver && (last?.type !== "run_ended" || last.stopped !== undefined);
    agents.push({ record: recordOf(run, task), task, isCutShort });
  }
  const records = agents.map(({ record }) => record);
  const recent = recentAgents(records, processOf, now);
  return agents.filter(({ record }) => recent.includes(record));
}

function recordOf(run: RecordedRun, task: Task): AgentRecord {
  const { process, startedAt, events, isOver } = run;
  const who = { session: `run:${task.slug}`, host: "taskkeel run" };
  const last = events.at(-1);
  if (!isOver || !last) {
    const states = progressOfSteps([run]).map(({ state }) => state);
    const isHeldUp = states.includes("waiting") && !states.includes("working") && !states.includes("checking");
    const wait = isHeldUp && events.findLast((event) => event.type === "rate_limited");
    return wait
      ? { ...who, process, state: "failed", detail: wait.reason, since: wait.at }
      : { ...who, process, state: "working", since: startedAt };
  }
  const ended: AgentRecord = { ...who, state: "ended", since: last.at };
  if (last.type !== "run_ended" || !isOpen(task)) return ended;
  if (last.exit_code === EXIT.couldNotRun) return { ...ended, state: "failed", detail: last.stopped?.detail };
  // An idle agent with a blocked step needs the user.
  return task.todos.some(({ status }) => status === "blocked") ? { ...ended, state: "idle" } : ended;
}
