import type { Task } from "../../task/rules/task.js";
import { isoTime } from "../../text/time.js";

/** When an archived task was finished, in ISO 8601. irmia wrote that only into the progress log. */
export async function finishTime(task: Task | undefined, readLog: () => Promise<string | undefined>) {
  const finished = task?.finished_at ?? (await readLog())?.match(/(?<=^\[)[^\]\n]+/gm)?.at(-1);
  return isoTime(finished) ?? isoTime(task?.updated_at);
}
