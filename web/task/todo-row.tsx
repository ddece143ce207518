import type { ComponentChildren } from "preact";
import type { TaskView } from "../../src/http/wire.js";
import { type Proof, shownProof } from "../../src/proof/rules/proof.js";
import type { Dependencies } from "../../src/task/rules/dependencies.js";
import { progress } from "../../src/task/rules/recap.js";
import type { Todo } from "../../src/task/rules/todo.js";
import { workerName } from "../agents/agent-name.js";
import { StepRun, useStepRun } from "../run/step-run.js";
import { usePage } from "../shell/page.js";
import { Icon } from "../ui/icon.js";
import { useClock } from "../ui/use-clock.js";
import { StepDiff } from "./step-diff.js";

const MAX_DEPTH = 3;
const TONES: Partial<Record<Proof, string>> = { verified: "success", changed: "warning", failing: "danger" };

/** The id that the person knows it by. */
function shownId({ id, key }: Todo): string {
  return key && key.length <= 12 ? key : String(id);
}

interface TodoRowProps {
  task: TaskView;
  todo: Todo;
  graph: Dependencies<Todo>;
  /** The task is open, so the time of a todo in progress still runs. */
  live?: boolean;
  children?: ComponentChildren;
}

export function TodoRow({ task, todo, graph, live, children }: TodoRowProps) {
  const { m, format } = usePage();
  const { status, priority, started_at, finished_at } = todo;
  const { step, isRunsOwn } = useStepRun(todo);
  const proof = shownProof(todo, task.todos);
  const depth = Math.min(graph.ancestors(todo).length, MAX_DEPTH);
  const subtasks = graph.descendants(todo);
  const after = todo.after?.flatMap((id) => task.todos.find((each) => each.id === id) ?? []).map(shownId);
  const isUnderWay = live && status === "in_progress" && !(isRunsOwn && step?.state === "stopped");
  // A run's agent works in a copy, so what changes in the project meanwhile is someone else's work.
  const isChangingProject = isUnderWay && !isRunsOwn;

  return (
    <li class="todo" data-id={todo.id} data-status={status} style={{ "--depth": depth }}>
      <span class="status" role="img" aria-label={m.todos.statuses[status]} title={m.todos.statuses[status]}>
        <Icon name={status} />
      </span>
      <span class="id">{shownId(todo)}</span>
      <div class="text">
        <p>{todo.content}</p>
        {subtasks.length > 0 && <small>{m.todos.subtasks(progress(subtasks))}</small>}
        {todo.reason && <small>{todo.reason}</small>}
        {after && status === "pending" && <small>{m.todos.after(after)}</small>}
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
            {workerName(todo.worker)}
          </span>
        )}
        {status === "blocked" && <span class="badge danger">{m.todos.statuses.blocked}</span>}
        {task.plan_file?.unwritten.includes(todo.id) && <span class="badge warning">{m.planFile.unwritten}</span>}
        {priority && (
          <span class="priority" data-priority={priority} title={m.todos.priority}>
            {m.todos.priorities[priority]}
          </span>
        )}
        {proof && (
          <span class={`badge ${TONES[proof] ?? ""}`} title={m.todos.proofHints[proof]}>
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
          {started_at && isUnderWay && <Stopwatch since={started_at} />}
        </span>
      </div>
      {children}
      {todo.start_tree && (todo.files || isChangingProject) && <StepDiff task={task.slug} todo={todo} />}
      {step && <StepRun task={task.slug} todo={todo} step={step} isRunsOwn={isRunsOwn} />}
    </li>
  );
}

function Stopwatch({ since }: { since: string }) {
  const { format } = usePage();
  return <>{useClock((now) => format.duration(now - Date.parse(since)))}</>;
}
