import { fold, invalid, isGiven, rawText } from "../../schema/fields.js";
import { oneLine } from "../../text/lines.js";

// An argument that names a task is honoured or refused. Were it ignored, the call would change another task.

const SLUG_KEYS = ["workspace_slug", "slug", "task_slug"].map(fold);
/** Models also use these for a new task's title, and for a todo's id. */
const VAGUE_KEYS = ["task", "task_id", "task_name", "workspace"].map(fold);

/** The slug that a call's arguments give, under whatever key. Throws if they give two. */
export function taskNamedIn(args: Record<string, unknown>, startsTask: boolean): string | undefined {
  const namesTask = ([key, value]: [string, unknown]): boolean =>
    SLUG_KEYS.includes(fold(key)) ||
    (VAGUE_KEYS.includes(fold(key)) && !startsTask && typeof value === "string" && !/^\s*#?\d+\s*$/.test(value));
  const given = Object.entries(args).filter((entry) => isGiven(entry[1]) && namesTask(entry));
  const slugs = [...new Set(given.map(([key, value]) => rawText.read(value, key).trim()))];
  if (slugs.length > 1) throw invalid((m) => m.severalTasksNamed(slugs.map((slug) => oneLine(slug, 80))));
  return slugs[0];
}

/** `args` with a task that was named outside them, as by `--task`. One that they name differently is then refused. */
export function withTaskNamed(args: Record<string, unknown>, slug: string | undefined): Record<string, unknown> {
  if (!slug) return args;
  return { ...args, task_slug: taskNamedIn({ slug, task_slug: args.task_slug }, false) };
}
