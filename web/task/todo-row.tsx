import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { proofOf, StepOutcome } from "../../src/proof/rules/proof.js";
import { isRunner } from "../../src/run/rules/runner-name.js";
import { workerLabel } from "../../src/task/rules/claims.js";
import { progress } from "../../src/task/rules/recap.js";
import type { Todo } from "../../src/task/rules/todo.js";
import { StepRun, useIsStopped } from "../run/step-run.js";
import { usePage } from "../shell/page.js";
import { Icon } from "../ui/icon.js";
import { StepDiff } from "./step-diff.js";

const MAX_DEPTH = 3;
const TONES: Partial<Record<StepOutcome, string>> = {
  verified: "success",
  passing: "",
  changed: "warning",
  failing: "danger",
  claimed: "",
};

/** The id that the person knows it by. */
export function shownId({ id, key }: Todo): string {
  return key && key.length <= 12 ? key : String(id);
}

interface TodoRowProps {
  todo: Todo;
  /** The task is open, so the time of a todo in progress still runs. */
  live?: boolean;
  /** How many parents it has. */
  depth?: number;
  /** The ids that it waits for, as they are shown. */
  after?: string[];
  subtasks?: Todo[];
  proof?: ReturnType<typeof proofOf>;
  /** Its box in the plan file does not say what its status does. */
  isUnwritten?: boolean;
  /** The slug of its task. */
  task: string;
  children?: ComponentChildren;
}

export function TodoRow({
  todo,
  live,
  depth = 0,
  after = [],
  subtasks = [],
  proof,
  isUnwritten,
  task,
  children,
}: TodoRowProps) {
  const { m, format } = usePage();
  const { status, priority, started_at, finished_at } = todo;
  const isStopped = useIsStopped(todo);
  // A run's agent works in a copy, so what changes in the project meanwhile is someone else's work.
  const isChangingProject = live && status === "in_progress" && !isRunner(todo.worker);

  return (
    <li class="todo" data-id={todo.id} data-status={status} data-depth={Math.min(depth, MAX_DEPTH) || undefined}>
      <span class="status" role="img" aria-label={m.todos.statuses[status]} title={m.todos.statuses[status]}>
        <Icon name={status} />
      </span>
      <span class="id">{shownId(todo)}</span>
      <div class="text">
        <p>{todo.content}</p>
        {subtasks.length > 0 && <small>{m.todos.subtasks(progress(subtasks))}</small>}
        {todo.reason && <small>{todo.reason}</small>}
        {todo.after && status === "pending" && <small>{m.todos.after(after)}</small>}
        {todo.detail && (
          <details>
            <summary>{m.todos.detail}</summary>
            <p>{todo.detail}</p>
          </details>
        )}
        {todo.check && <code title={m.todos.check}>{todo.check}</code>}
      </div>
      <div class="marks">
        {todo.worker && (
          <span class="badge holder" title={m.todos.holder(todo.worker, status === "in_progress")}>
            <Icon name="worker" />
            {workerLabel(todo.worker)}
          </span>
        )}
        {status === "blocked" && <span class="badge danger">{m.todos.statuses.blocked}</span>}
        {isUnwritten && <span class="badge warning">{m.planFile.unwritten}</span>}
        {priority && (
          <span class="priority" data-priority={priority} title={m.todos.priority}>
            {m.todos.priorities[priority]}
          </span>
        )}
        {proof && (
          <span class={`badge ${TONES[proof]}`} title={m.todos.proofHints[proof]}>
            <Icon name={proof === "verified" ? "verified" : "unverified"} />
            {m.todos.proofs[proof]}
          </span>
        )}
        {todo.edited_tests && (
          <span class="badge warning" title={todo.edited_tests.join("\n")}>
            {m.todos.editedTests}
          </span>
        )}
        <span class="spent" title={m.todos.timeSpent}>
          {started_at && finished_at && format.duration(Date.parse(finished_at) - Date.parse(started_at))}
          {started_at && live && !isStopped && status === "in_progress" && <Stopwatch since={started_at} />}
        </span>
      </div>
      {children}
      {todo.start_tree && (todo.files || isChangingProject) && <StepDiff task={task} todo={todo} />}
      <StepRun todo={todo} />
    </li>
  );
}

function Stopwatch({ since }: { since: string }) {
  const { format } = usePage();
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return <>{format.duration(now - Date.parse(since))}</>;
}
