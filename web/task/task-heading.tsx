import type { ComponentChildren } from "preact";
import type { ArchivedView } from "../../src/http/wire.js";
import type { Agents } from "../../src/projects/routes/wire.js";
import { progressOf } from "../../src/task/rules/recap.js";
import { AgentList } from "../agents/agent-list.js";
import { usePage } from "../shell/page.js";
import { useTabTitle } from "../shell/use-tab-title.js";
import { Icon } from "../ui/icon.js";
import { Notice } from "../ui/notice.js";

interface TaskHeadingProps {
  task: ArchivedView;
  /** Those at work on it. */
  agents?: Agents;
  /** The buttons that act on the whole task. */
  children: ComponentChildren;
}

export function TaskHeading({ task, agents = [], children }: TaskHeadingProps) {
  const { m, format } = usePage();
  const { todos, plan_file } = task;
  const title = task.title || task.slug;
  const [completed, total] = progressOf(todos);
  useTabTitle(`${completed}/${total} ${title}`, agents[0]);

  return (
    <div class="task-heading">
      <h1 data-testid="task-title">{title}</h1>
      <div class="buttons">{children}</div>
      <div class="facts">
        {task.cwd && (
          <span class="cwd" title={m.task.cwd}>
            <Icon name="folder" />
            <code>{task.cwd}</code>
          </span>
        )}
        {plan_file && (
          <span class="cwd">
            {m.planFile.label} <code>{plan_file.path}</code>
          </span>
        )}
        {task.completed_at && <time dateTime={task.completed_at}>{format.moment(task.completed_at)}</time>}
        {task.tags.map((tag) => (
          <span key={tag} class="badge">
            {tag}
          </span>
        ))}
      </div>
      <div class="progress">
        <div
          role="progressbar"
          aria-label={m.task.progress}
          aria-valuenow={completed}
          aria-valuemax={total}
          data-dense={todos.length > 40 || undefined}
        >
          {todos.map(({ id, status }) => (
            <span key={id} data-status={status} />
          ))}
        </div>
        {m.task.done(completed, total)}
      </div>
      {plan_file && (plan_file.unwritten.length > 0 || (plan_file.problem && !task.completed_at)) && (
        <Notice tone="warning">
          {m.planFile.outOfStep(plan_file.path, plan_file.unwritten.length)}
          {plan_file.problem}
        </Notice>
      )}
      <AgentList agents={agents} />
    </div>
  );
}
