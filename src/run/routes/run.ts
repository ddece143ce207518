import { basename } from "node:path";
import { Hono } from "hono";
import { TaskkeelError } from "../../errors/errors.js";
import { type Env, type RequestContext, within } from "../../http/request.js";
import { namedTask } from "../../task/binding.js";
import { oneLine } from "../../text/lines.js";
import { checkName } from "../../text/names.js";
import { outputExcerpt } from "../../trail/rules/run-output.js";
import type { Context } from "../../workspace/context.js";
import { journalsOf, readRun, runsFolder } from "../recorded-runs.js";
import type { StepFailure } from "../step-progress.js";
import { progressOfSteps } from "../step-progress.js";
import type { RunView } from "./wire.js";

const SHOWN_OUTPUT = 2000;
const LOG_NAME = /^step-(\d+)-attempt-\d+\.log$/;

export function runRoutes(): Hono<Env> {
  const slugIn = (c: RequestContext): string => checkName("task", c.req.query("task") ?? "");
  return new Hono<Env>()
    .get("/run", async (c) => c.json(await within(c, (context) => runView(context, slugIn(c)))))
    .get("/run/log", async (c) => {
      const name = c.req.query("name") ?? "";
      const runs = runsFolder(await c.var.workspace.runtime());
      const text = LOG_NAME.test(name) ? runs.read(`${slugIn(c)}/${name}`) : undefined;
      if (text === undefined) throw new TaskkeelError("not_found", (m) => m.unknownRunLog(oneLine(name, 100)));
      return c.text(text);
    });
}

async function runView(context: Pick<Context, "dataRoot" | "scope" | "tx">, slug: string): Promise<RunView> {
  const folder = runsFolder(context);
  const recorded = journalsOf(folder, slug).flatMap((journal) => readRun(folder, journal) ?? []);
  // An earlier task may have had the same name, and has left its files in the same folder.
  const { id } = await namedTask(context, slug);
  const runs = recorded.filter(({ task }) => task === id);
  const since = Date.parse(runs[0]?.startedAt ?? "");
  const logs = folder
    .list(slug, "files")
    .filter((name) => (folder.stat(`${slug}/${name}`)?.mtimeMs ?? 0) >= since)
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const waits = runs.flatMap(({ events }) => events.filter((event) => event.type === "rate_limited"));
  const steps = progressOfSteps(runs).map((step) => ({
    ...step,
    failure: step.failure && withFailingLines(step.failure, folder.read(`${slug}/${basename(step.failure.log)}`)),
    error: step.state === "waiting" ? waits.findLast((wait) => wait.step.id === step.id)?.reason : undefined,
    logs: logs.filter((name) => Number(LOG_NAME.exec(name)?.[1]) === step.id),
  }));
  return { task: slug, steps };
}

/** An event has the end of a check's output, which is often only totals. A log ends in the reason and the whole output. */
function withFailingLines(failure: StepFailure, log = ""): StepFailure {
  const start = log.lastIndexOf(`${failure.reason}\n`);
  if (start < 0 || !failure.output) return failure;
  return { ...failure, output: outputExcerpt(log.slice(start + failure.reason.length).trim(), SHOWN_OUTPUT) };
}
