import { sameKey } from "../../task/rules/todo-ids.js";
import { normalised } from "../../text/lines.js";

interface Step {
  key?: string;
  content: string;
  phase?: string;
  parent?: Step | number;
}

/**
 * Finds for each of `steps` the one among `earlier` that it is a later version of. Plans repeat texts such as "Write
 * tests", and people renumber and reword, so it goes from the surest sign to the weakest. Places count only if the two
 * lists `areVersions` of one file.
 */
export function matchSteps<Old extends Step, New extends Step>(
  earlier: readonly Old[],
  steps: readonly New[],
  areVersions = true,
): Map<New, Old> {
  const matches = new Map<New, Old>();
  const free = new Set(earlier);
  const texts = new Map([...earlier, ...steps].map((step): [Step, string] => [step, normalised(step.content)]));
  const sameText = (old: Step, step: Step): boolean => texts.get(old) === texts.get(step);
  const parentText = ({ parent }: Step): string | undefined =>
    typeof parent === "object" ? texts.get(parent) : undefined;
  const samePlace = (old: Step, step: Step): boolean =>
    old.phase === step.phase && parentText(old) === parentText(step);

  const lists: (readonly Step[])[] = [earlier, steps];
  const around = new Map(
    lists.flatMap((list) =>
      list.map((step, at) => [step, [list[at - 1], list[at + 1]].map((each) => each && texts.get(each))]),
    ),
  );
  const sameAbove = (old: Step, step: Step): boolean => around.get(old)?.[0] === around.get(step)?.[0];
  const sameBelow = (old: Step, step: Step): boolean => around.get(old)?.[1] === around.get(step)?.[1];

  const signs: ((old: Step, step: Step) => boolean)[] = [
    (old, step) => sameText(old, step) && samePlace(old, step) && sameAbove(old, step),
    (old, step) => sameText(old, step) && samePlace(old, step),
    (old, step) => sameText(old, step) && sameAbove(old, step),
    (old, step) => sameText(old, step) && sameKey(old.key, step.key),
    sameText,
    // A plain number may only be a place in a list.
    (old, step) => sameKey(old.key, step.key) && /\p{L}/u.test(step.key ?? ""),
    (old, step) => old.phase === step.phase && isReworded(texts.get(old) ?? "", texts.get(step) ?? ""),
    // One line was rewritten between two that stayed.
    (old, step) => areVersions && sameAbove(old, step) && sameBelow(old, step),
  ];
  for (const fits of signs) {
    for (const step of steps.filter((each) => !matches.has(each))) {
      for (const old of free) {
        if (!fits(old, step)) continue;
        matches.set(step, old);
        free.delete(old);
        break;
      }
    }
  }
  return matches;
}

/** Ralph replaces prd.json for each feature, with the same ids, and a branch may have a PLAN.md of its own. */
export function isAnotherPlan(earlier: readonly Step[], steps: readonly Step[]): boolean {
  const texts = steps.map(({ content }) => normalised(content));
  const oldTexts = earlier.map(({ content }) => normalised(content));
  return earlier.length > 1 && !oldTexts.some((old) => texts.some((text) => isReworded(old, text)));
}

/** Text was added at the end, as in "Rig the mast ✅ (took an hour)", or most of it is as it was at its two ends. */
export function isReworded(old: string, text: string): boolean {
  const shortest = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < shortest && old[start] === text[start]) start++;
  while (start + end < shortest && old.at(-1 - end) === text.at(-1 - end)) end++;
  return start === shortest || start + end >= 0.8 * Math.max(old.length, text.length);
}
