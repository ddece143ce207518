import { Hono } from "hono";
import { TaskkeelError } from "../../errors/errors.js";
import { type Env, type RequestContext, within } from "../../http/request.js";
import { namedTask } from "../../task/binding.js";
import { oneLine } from "../../text/lines.js";
import { checkName } from "../../text/names.js";
import type { Context } from "../../workspace/context.js";
import { runsFolder, runsOf } from "../recorded-runs.js";
import { progressOfSteps } from "../step-progress.js";
import type { RunView } from "./wire.js";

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
  const runs = runsOf(folder, await namedTask(context, slug));
  // An earlier task of the same name has left its logs in the same folder.
  const since = Date.parse(runs[0]?.startedAt ?? "");
  const logs = folder
    .list(slug, "files")
    .filter((name) => (folder.stat(`${slug}/${name}`)?.mtimeMs ?? 0) >= since)
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const steps = progressOfSteps(runs).map((step) => ({
    ...step,
    logs: logs.filter((name) => Number(LOG_NAME.exec(name)?.[1]) === step.id),
  }));
  return { task: slug, steps };
}
