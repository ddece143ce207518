import { journalsOf, type RecordedRun, readRun, runsFolder } from "../run/recorded-runs.js";
import { isOpen, type Task } from "../task/rules/task.js";
import type { Context } from "../workspace/context.js";
import { processOf } from "./host-process.js";
import type { AgentRecord, StoredAgent } from "./rules/record.js";
import { recentAgents } from "./rules/status-of.js";

const DAY_MS = 24 * 60 * 60 * 1000;
/** The exit code of a run whose agent could not work at all. */
const COULD_NOT_RUN = 2;

/** The last `taskkeel run` of each task, as an agent whose session is `run:<slug>`. */
export async function runAgents(context: Pick<Context, "tx" | "now" | "dataRoot" | "scope">): Promise<StoredAgent[]> {
  const { tx, now } = context;
  const runs = runsFolder(context);
  const agents: StoredAgent[] = [];
  for (const slug of runs.list("", "folders")) {
    const run = journalsOf(runs, slug)
      .filter((journal) => Date.parse(now) - (runs.stat(journal)?.mtimeMs ?? 0) < DAY_MS)
      .reduceRight<RecordedRun | undefined>((later, journal) => later ?? readRun(runs, journal), undefined);
    const task = run && (await tx.findTask({ slug, id: run.task }).catch(() => undefined));
    if (!task) continue;
    const last = run.events.at(-1);
    const isCutShort = run.isOver && (last?.type !== "run_ended" || last.stopped !== undefined);
    agents.push({ record: recordOf(run, task), task, isCutShort });
  }
  const recent = recentAgents(
    agents.map(({ record }) => record),
    processOf,
    now,
  );
  return agents.filter(({ record }) => recent.includes(record));
}

function recordOf({ process, startedAt, events, isOver }: RecordedRun, task: Task): AgentRecord {
  const who = { session: `run:${task.slug}`, host: "taskkeel run" };
  const last = events.at(-1);
  if (!isOver || !last) return { ...who, process, state: "working", since: startedAt };
  const ended: AgentRecord = { ...who, state: "ended", since: last.at };
  if (last.type !== "run_ended" || !isOpen(task)) return ended;
  if (last.exit_code === COULD_NOT_RUN) return { ...ended, state: "failed", detail: last.stopped?.detail };
  // An idle agent with a blocked step needs the user.
  return task.todos.some(({ status }) => status === "blocked") ? { ...ended, state: "idle" } : ended;
}
