import { basename, dirname, join, resolve } from "node:path";
import { describeError, TaskkeelError } from "../errors/errors.js";
import { LIMITS } from "../errors/limits.js";
import { unlessUnusable } from "../errors/unusable.js";
import { readText } from "../files/text-file.js";
import { isRecord } from "../schema/fields.js";
import { newTask } from "../task/lifecycle.js";
import type { Task } from "../task/rules/task.js";
import { oneLine } from "../text/lines.js";
import type { Context } from "../workspace/context.js";
import { readPlanFile } from "./file.js";
import { copyDigest, isInProject, storedPath } from "./location.js";
import { mergePlan } from "./rules/merge-plan.js";
import type { Plan } from "./rules/plan.js";
import { readPlan } from "./rules/read-plan.js";

export interface ImportedPlan {
  /** It is not stored yet. */
  task: Task;
  source: string;
  /** Each names its line. */
  warnings: string[];
}

/** For a path that a model gave. */
export function importFromProject(context: Context, path: string): Promise<ImportedPlan> {
  const { project } = context;
  if (project === undefined || !context.opensPlanFiles) throw new TaskkeelError("forbidden", (m) => m.plan.notOffered);
  if (path.includes("\0") || !isInProject(context, resolve(project, path)))
    throw new TaskkeelError("forbidden", (m) => m.plan.outsideProject(oneLine(path, 200), project));
  return importPlan(context, resolve(project, path));
}

/** A file outside the project, which only a person can name, is read once and not followed. */
export async function importPlan(
  context: Pick<Context, "m" | "now" | "project" | "root">,
  file: string,
  reading?: string,
): Promise<ImportedPlan> {
  const { m, now } = context;
  const source = readPlanFile(file);
  const path = isInProject(context, file) ? storedPath(context, file) : undefined;
  try {
    const plan = await readPlan(source, { path: file, tag: currentTag(file), reading });
    const title = oneLine(plan.title || nameOf(path ?? file), LIMITS.title);
    const task = mergePlan(newTask(context, [], { title }), { base: [], steps: plan.steps }, now);
    const warnings = [...plan.warnings, ...notStarted(plan, task)].map(({ line, text }) =>
      m.plan.atLine(line, text(m)),
    );
    if (path === undefined)
      return { task: { ...task, todos: task.todos.map(({ plan_step: _step, ...todo }) => todo) }, source, warnings };
    const plan_file = { path, tag: plan.tag, reading: plan.reading, read_in: copyDigest(context, file) };
    return { task: { ...task, plan_file }, source, warnings };
  } catch (cause) {
    if (!(cause instanceof TaskkeelError)) throw cause;
    throw new TaskkeelError(cause.code, (say) => `${path ?? file}: ${describeError(cause, say)}`, { cause });
  }
}

function notStarted({ steps }: Plan, { todos }: Task): Plan["warnings"] {
  const parents = new Set(steps.map(({ parent }) => parent));
  return steps
    .filter((step, index) => step.status === "in_progress" && todos[index]?.status === "pending" && !parents.has(step))
    .map(({ line }) => ({ line, text: (m) => m.plan.alsoInProgress }));
}

/** spec-kit, OpenSpec and Kiro call every plan tasks.md, and name its folder. */
function nameOf(path: string): string {
  const folder = basename(dirname(path));
  return /^tasks\.md$/i.test(basename(path)) && folder !== "." ? folder : basename(path);
}

/** Task Master keeps it in .taskmaster/state.json, beside the folder that holds tasks.json. */
function currentTag(file: string): string | undefined {
  if (basename(dirname(dirname(file))) !== ".taskmaster") return undefined;
  // Where that cannot be read, Task Master takes its default too.
  const state: unknown = unlessUnusable(() => JSON.parse(readText(join(file, "../../state.json"))));
  return isRecord(state) ? String(state.currentTag) : undefined;
}
