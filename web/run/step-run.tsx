import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { RunView } from "../../src/run/routes/wire.js";
import { isRunner } from "../../src/run/rules/runner-name.js";
import type { Todo } from "../../src/task/rules/todo.js";
import { useLive } from "../client/use-live.js";
import { usePage } from "../shell/page.js";
import { LazyDetails } from "../ui/lazy-details.js";
import { ErrorNotice } from "../ui/notice.js";
import { useClock } from "../ui/use-clock.js";

const RunContext = createContext<RunView | undefined>(undefined);

/** Loads what `taskkeel run` has done on a task, once for all the steps inside. */
export function WithRun({ task, children }: { task?: string; children: ComponentChildren }) {
  const { data, error } = useLive<RunView>(task && "run", { task });
  const none = task && error ? { task, steps: [] } : undefined;
  return (
    <RunContext.Provider value={data?.task === task ? data : none}>
      {children}
      {error?.code === "storage_error" && <ErrorNotice error={error} />}
    </RunContext.Provider>
  );
}

/** Until it has, the steps may still grow by their attempts. */
export function useHasRunLoaded(): boolean {
  return useContext(RunContext) !== undefined;
}

/** What runs have done on a step. It is no longer a run's own once someone has taken it over, or finished it by hand. */
export function useStepRun({ id, worker }: Todo) {
  return { step: useContext(RunContext)?.steps.find((each) => each.id === id), isRunsOwn: isRunner(worker) };
}

interface StepRunProps {
  task: string;
  todo: Todo;
  step: RunView["steps"][number];
  isRunsOwn: boolean;
}

export function StepRun({ task, todo, step, isRunsOwn }: StepRunProps) {
  const { m, format } = usePage();
  const { attempt, until = "", error, failure, check, logs } = step;
  const isWaitOver = useClock((now) => Date.parse(until) <= now);
  // A run records no event when it starts the agent again.
  const state = step.state === "waiting" && isWaitOver ? "working" : step.state;
  const outcome = todo.status === "completed" && isRunsOwn && step.outcome;
  const doing = state === "waiting" ? m.run.waiting(format.time(until)) : state !== "ended" && m.run.states[state];

  return (
    <div class="step-run">
      {(doing || outcome || !failure) && (
        <small>
          {[m.run.attempt(attempt), doing, outcome && m.todos.proofHints[outcome]].filter(Boolean).join(" · ")}{" "}
          {check && (outcome || state === "checking") && check !== todo.check && <code>{check}</code>}
        </small>
      )}
      {state === "waiting" && error && <pre>{error}</pre>}
      {failure && (
        <details open={todo.status !== "completed"}>
          <summary>{m.run.failed(failure.attempt, failure.reasons[m.language])}</summary>
          {failure.output && <pre>{failure.output}</pre>}
        </details>
      )}
      {logs.map((name, index) => (
        <LazyDetails key={name} summary={m.run.log(index + 1, logs.length)}>
          <Log task={task} name={name} />
        </LazyDetails>
      ))}
    </div>
  );
}

function Log({ task, name }: { task: string; name: string }) {
  const { data, error } = useLive<string>("run/log", { task, name });
  return error ? <ErrorNotice error={error} /> : <pre>{data}</pre>;
}
