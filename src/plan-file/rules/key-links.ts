import { oneLine } from "../../text/lines.js";
import type { PlanStep, PlanWarning } from "./plan.js";

/** To a subtask, a plain number means its sibling if there is one, and else the task with that number. */
export function linkByKey(waits: ReadonlyMap<PlanStep, readonly string[]>, warnings: PlanWarning[]): void {
  const byKey = new Map<string, PlanStep>();
  for (const step of waits.keys()) {
    const { key, line } = step;
    if (key === undefined) continue;
    if (byKey.has(key)) {
      warnings.push({ line, text: (m) => m.plan.repeatedId(key) });
      step.key = undefined;
    } else byKey.set(key, step);
  }

  for (const [step, ids] of waits) {
    const after = ids.flatMap((id) => {
      const sibling = step.parent && byKey.get(`${step.parent.key}.${id}`);
      const found = sibling && sibling !== step ? sibling : byKey.get(id);
      if (!found) warnings.push({ line: step.line, text: (m) => m.plan.unknownDependency(oneLine(id, 60)) });
      return found && found !== step.parent ? found : [];
    });
    if (after.length > 0) step.after = after;
  }
}
