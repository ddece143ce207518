import type { ComponentChildren } from "preact";
import type { ArchivedView } from "../../src/http/wire.js";
import type { Agents } from "../../src/projects/routes/wire.js";
import { progressOf } from "../../src/task/rules/recap.js";
import { AgentList } from "../agents/agent-list.js";
import { usePage } from "../shell/page.js";
import { useTabTitle } from "../shell/use-tab-title.js";
import { Icon } from "../ui/icon.js";

interface TaskHeadingProps {
  task: ArchivedView;
  /** Those at work on it. */
  agents?: Agents;
  /** The buttons that act on the whole task. */
  children: ComponentChildren;
}

export function TaskHeading({ task, agents = [], children }: TaskHeadingProps) {
  const { m, format } = usePage();
  const { todos } = task;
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
      <AgentList agents={agents} />
    </div>
  );
}
