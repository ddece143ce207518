import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { isFinished } from "../../src/core/todos.js";
import type { TaskView } from "../../src/http/wire.js";
import { usePage } from "../shell/page.js";
import { Icon } from "../ui/icon.js";

/** `children` are the buttons that act on the whole task. */
export function TaskHeading({ task, children }: { task: TaskView; children: ComponentChildren }) {
  const { m } = usePage();
  const { todos } = task;
  const title = task.title || task.slug;
  const finished = todos.filter(isFinished).length;
  useTabTitle(`${finished}/${todos.length} ${title}`);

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
          aria-valuenow={finished}
          aria-valuemax={todos.length}
          data-dense={todos.length > 40 || undefined}
        >
          {todos.map(({ id, status }) => (
            <span key={id} data-status={status} />
          ))}
        </div>
        {m.task.done(finished, todos.length)}
      </div>
    </div>
  );
}

/** Lets a tab in the background show how far the task is. */
function useTabTitle(title: string) {
  useEffect(() => {
    document.title = `${title} · Taskkeel`;
    return () => {
      document.title = "Taskkeel";
    };
  }, [title]);
}
