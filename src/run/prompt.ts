import { loadBrief } from "../brief/load-brief.js";
import { todoLabel } from "../task/rules/labels.js";
import type { Task } from "../task/rules/task.js";
import type { StoredTodo } from "../task/rules/todo.js";
import { idLabel } from "../task/rules/todo-ids.js";
import { joinLines, oneLine } from "../text/lines.js";
import { lastLines } from "../text/truncate.js";
import type { Context } from "../workspace/context.js";
import type { Failure } from "./check.js";
import type { Piece } from "./rules/pieces.js";
import type { Check } from "./rules/verdict.js";
import type { Run } from "./run.js";

const MAX_OUTPUT = 4000;
const EARLIER = { steps: 5, characters: 800 };

/** All that a fresh agent is told: the brief, its steps in full, how it will be judged, and what went wrong last time. */
export async function promptFor(
  run: Run,
  context: Context,
  task: Task,
  { title, steps, checks }: Piece<StoredTodo> & { checks: readonly Check[] },
  failure: Failure | undefined,
  missingPackages: readonly string[],
): Promise<string> {
  const { prompt } = run.say;
  const check = joinLines(...checks.map((each) => each.check));
  // The step's detail follows whole, since this agent may have no tool to read the rest of it.
  const todos = task.todos.map((todo) =>
    steps.some(({ id }) => id === todo.id) ? { ...todo, detail: undefined } : todo,
  );
  const earlier = [...run.journal.lastMessages()].slice(-EARLIER.steps).flatMap(([id, said]) => {
    const todo = todos.find((each) => each.id === id);
    return todo ? joinLines(prompt.said(idLabel(todo)), indented(lastLines(said, EARLIER.characters))) : [];
  });
  const parts = [
    await loadBrief(context, { ...task, todos }),
    ...earlier,
    missingPackages.length > 0 && prompt.missingPackages(missingPackages),
    steps.length > 1 && prompt.piece(oneLine(title)),
    ...steps.map((step) =>
      joinLines(
        steps.length > 1 ? todoLabel(step) : prompt.step(todoLabel(step)),
        step.detail && indented(step.detail),
      ),
    ),
    check ? joinLines(prompt.check, indented(check)) : prompt.noCheck,
    failure && joinLines(prompt.failed(failure.reason(run.say)), indented(lastLines(failure.output, MAX_OUTPUT))),
    joinLines(prompt.rules, run.options.agent.headless && prompt.notes(task.slug)),
    joinLines(run.commits && prompt.subject, prompt.ending),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

/** So that no line of it can pose as one of ours. */
function indented(text: string): string {
  return text.replace(/^(?=.)/gm, "    ");
}
