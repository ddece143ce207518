import type { Messages } from "../../messages/index.js";
import type { Mode } from "../../plan-mode/rules/mode.js";
import { todoLabel } from "./labels.js";
import { stepFor } from "./position.js";
import { progress } from "./recap.js";
import type { Task } from "./task.js";
import { countByStatus } from "./todo-list.js";

/** Such as `📋 3/10 #4 Parse numbers · 1 blocked · Plan`. With no task in Build mode there is nothing to say. */
export function statusLine(task: Task | undefined, mode: Mode, m: Messages, worker?: string): string {
  const step = task && stepFor(task, worker);
  const { blocked } = countByStatus(task?.todos ?? []);
  const parts = [
    task && [progress(task.todos), step && todoLabel(step, 50)].filter(Boolean).join(" "),
    blocked > 0 && `${blocked} ${m.status.blocked}`,
    mode === "plan" && m.mode.plan,
  ].filter(Boolean);
  return parts.length > 0 ? `📋 ${parts.join(" · ")}` : "";
}
