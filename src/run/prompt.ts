import { loadBrief } from "../brief/load-brief.js";
import { todoLabel } from "../task/rules/labels.js";
import { idLabel } from "../task/rules/todo-ids.js";
import { joinLines, lastLines, oneLine } from "../text/lines.js";
import type { Context } from "../workspace/context.js";
import { loadTask, ownStep } from "./stored-steps.js";
import { checksOf, type Failure, type Work } from "./work.js";

const MAX_OUTPUT = 4000;
const EARLIER = { steps: 5, characters: 800 };

/**
 * All that a fresh agent gets: the brief, its steps in full, how it will be judged, and what went wrong last time. There
 * is none if the step is no longer this job's.
 */
export async function promptFor(
  context: Context,
  work: Work,
  failure: Failure | undefined,
  missingPackages: readonly string[],
): Promise<string | undefined> {
  const { run, worker, piece, others } = work;
  const { prompt } = run.say;
  const task = await loadTask(context, run.task);
  const own = ownStep(worker, task, work.step.id);
  if (!own) return undefined;

  const steps = piece.steps.map((step) => (others.includes(step) ? step : own));
  // The step's detail follows whole, since this agent may have no tool to read the rest of it.
  const todos = task.todos.map((todo) =>
    steps.some(({ id }) => id === todo.id) ? { ...todo, detail: undefined } : todo,
  );
  const check = joinLines(...checksOf(work).map((each) => each.check));
  const earlier = [...run.journal.lastMessages()].slice(-EARLIER.steps).flatMap(([id, said]) => {
    const todo = task.todos.find((each) => each.id === id);
    return todo ? joinLines(prompt.said(idLabel(todo)), indented(lastLines(said, EARLIER.characters))) : [];
  });
  const parts = [
    await loadBrief(context, { ...task, todos }),
    ...earlier,
    missingPackages.length > 0 && prompt.missingPackages(missingPackages),
    steps.length > 1 && prompt.piece(oneLine(piece.title)),
    ...steps.map((step) =>
      joinLines(
        steps.length > 1 ? todoLabel(step) : prompt.step(todoLabel(step)),
        step.detail && indented(step.detail),
      ),
    ),
    check ? joinLines(prompt.check, indented(check)) : prompt.noCheck,
    failure && joinLines(prompt.failed(failure.why(run.say)), indented(lastLines(failure.output ?? "", MAX_OUTPUT))),
    joinLines(prompt.rules, run.options.agent.headless && prompt.notes(task.slug)),
    joinLines(run.options.commit && prompt.subject, prompt.ending),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

/** So that no line of it can pose as one of ours. */
function indented(text: string): string {
  return text.replace(/^(?=.)/gm, "    ");
}
