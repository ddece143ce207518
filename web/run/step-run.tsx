import { type ComponentChildren, createContext } from "preact";
import { useCallback, useContext, useEffect, useState } from "preact/hooks";
import type { RunView } from "../../src/run/routes/wire.js";
import { isRunner } from "../../src/run/rules/runner-name.js";
import type { Todo } from "../../src/task/rules/todo.js";
import { useLive, useLiveLoad } from "../client/use-live.js";
import { usePage } from "../shell/page.js";
import { ErrorNotice } from "../ui/notice.js";

const RunContext = createContext<RunView | undefined>(undefined);

/** Loads what `taskkeel run` has done on a task, once for all the steps inside. */
export function WithRun({ task, children }: { task?: string; children: ComponentChildren }) {
  const { data, error } = useLiveLoad(
    useCallback(async (client) => (task ? client.get<RunView>("run", { task }) : undefined), [task]),
  );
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

/** Whether the run that holds this step is gone. */
export function useIsStopped(todo: Todo): boolean {
  const steps = useContext(RunContext)?.steps ?? [];
  return isRunner(todo.worker) && steps.some(({ id, state }) => id === todo.id && state === "stopped");
}

export function StepRun({ todo }: { todo: Todo }) {
  const { m, format } = usePage();
  const run = useContext(RunContext);
  const step = run?.steps.find(({ id }) => id === todo.id);
  const isWaitOver = useHasPassed(step?.until);
  if (!run || !step) return null;
  const { attempt, until, error, failure, check, logs } = step;
  // A run records no event when it starts the agent again.
  const state = step.state === "waiting" && isWaitOver ? "working" : step.state;
  // Someone may have reopened the step since, or finished it by hand.
  const outcome = todo.status === "completed" && isRunner(todo.worker) && step.outcome;
  const doing =
    state === "waiting" ? m.run.waiting(format.time(until ?? "")) : state !== "ended" && m.run.states[state];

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
        <Log key={name} task={run.task} name={name} label={m.run.log(index + 1, logs.length)} />
      ))}
    </div>
  );
}

function useHasPassed(time = ""): boolean {
  const left = Date.parse(time) - Date.now();
  const [, setWoken] = useState(0);
  useEffect(() => {
    const timer = left > 0 ? setTimeout(() => setWoken(Date.now()), left) : undefined;
    return () => clearTimeout(timer);
  });
  return left <= 0;
}

/** It asks the server only once it is opened. */
function Log({ task, name, label }: { task: string; name: string; label: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{label}</summary>
      {isOpen && <LogText task={task} name={name} />}
    </details>
  );
}

function LogText({ task, name }: { task: string; name: string }) {
  const { data, error } = useLive<string>("run/log", { task, name });
  return error ? <ErrorNotice error={error} /> : <pre>{data}</pre>;
}
