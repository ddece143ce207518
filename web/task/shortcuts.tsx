import { useEffect } from "preact/hooks";
import { nextReady } from "../../src/task/rules/dependencies.js";
import { currentTodo } from "../../src/task/rules/in-progress.js";
import { isFinished, type Todo } from "../../src/task/rules/todo.js";
import { useHasRunLoaded } from "../run/step-run.js";
import { usePage } from "../shell/page.js";

/** Opens a long plan at its current or next step, and stays in view to lead there and to the panels below the list. */
export function Shortcuts({ todos }: { todos: Todo[] }) {
  const { m } = usePage();
  const current = currentTodo(todos) ?? todos.find(({ status }) => status === "in_progress");
  const step = current ?? nextReady(todos) ?? todos.find((todo) => !isFinished(todo));
  // In a phase that the person has folded, the heading stands for the step.
  const toStep = () => step && goTo(`.todo[data-id="${step.id}"], .phase[data-folded~="${step.id}"] button`, "center");
  const isLaidOut = useHasRunLoaded();
  // A layout effect would run before the steps have shown their attempts.
  useEffect(() => {
    if (isLaidOut && !document.querySelector("dialog, input:focus, textarea:focus")) toStep();
  }, [isLaidOut]);

  return (
    <nav class="shortcuts" aria-label={m.todos.goTo}>
      {step && (
        <button type="button" class="quiet" onClick={toStep}>
          {current ? m.todos.current : m.todos.next}
        </button>
      )}
      {[m.rules.heading, m.checkpoints.heading, m.files.heading].map((name) => (
        <button key={name} type="button" class="quiet" onClick={() => goTo(`.panel[aria-label="${name}"]`, "start")}>
          {name}
        </button>
      ))}
    </nav>
  );
}

/** It takes the focus along, so that the Tab key goes on from there. What is in view already stays where it is. */
function goTo(selector: string, block: ScrollLogicalPosition) {
  const target = document.querySelector<HTMLElement>(selector);
  if (!target) return;
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
  const { top, bottom } = target.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) target.scrollIntoView({ block });
}
