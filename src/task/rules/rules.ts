import { TaskkeelError } from "../../errors/errors.js";
import { LIMITS, limitItems } from "../../errors/limits.js";
import { normalised, oneLine } from "../../text/lines.js";

/** Rules only accumulate, so that a model which forgets one cannot drop it. Removing one takes its name. */
export function changeRules(rules: readonly string[], add: readonly string[], remove: readonly string[]): string[] {
  const changed = [...rules];
  const indexOf = (rule: string): number =>
    changed.includes(rule) ? changed.indexOf(rule) : changed.findIndex((each) => normalised(each) === normalised(rule));

  for (const rule of remove) {
    if (indexOf(rule) < 0)
      throw new TaskkeelError("not_found", (m) => m.unknownRule(oneLine(rule, LIMITS.rule), rules));
    changed.splice(indexOf(rule), 1);
  }
  const fresh = add.filter((rule) => indexOf(rule) < 0);
  if (fresh.length > 0) limitItems("rules", [...changed, ...fresh], LIMITS.rules);
  return [...changed, ...fresh];
}
