import { TaskkeelError } from "./errors.js";
import { normalised } from "./excerpt.js";
import { LIMITS, limitItems } from "./limits.js";

/** Rules only accumulate, so that a model which forgets one cannot drop it. Removing one takes its name. */
export function changeRules(rules: readonly string[], add: readonly string[], remove: readonly string[]): string[] {
  const byText = new Map(rules.map((rule) => [normalised(rule), rule]));
  for (const rule of remove) {
    if (!byText.delete(normalised(rule))) throw new TaskkeelError("not_found", (m) => m.unknownRule(rule, rules));
  }
  const fresh = add.filter((rule) => !byText.has(normalised(rule)));
  for (const rule of fresh) byText.set(normalised(rule), rule);

  const changed = [...byText.values()];
  if (fresh.length > 0) limitItems("rules", changed, LIMITS.rules);
  return changed;
}
