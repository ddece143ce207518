import type { ArchivedView } from "../../src/http/wire.js";
import type { Agents } from "../../src/projects/routes/wire.js";
import { TRAIL_FILE } from "../../src/trail/rules/entry.js";
import { useAction } from "../client/use-action.js";
import type { Live } from "../client/use-live.js";
import { FilesPanel } from "../files/files-panel.js";
import { TrailPanel } from "../monitor/trail-panel.js";
import { WithRun } from "../run/step-run.js";
import { usePage } from "../shell/page.js";
import { CheckpointsPanel } from "../task/checkpoints-panel.js";
import { RulesPanel } from "../task/rules-panel.js";
import { TaskHeading } from "../task/task-heading.js";
import { TodoList } from "../task/todo-list.js";
import { ErrorNotice } from "../ui/notice.js";
import { Panel } from "../ui/panel.js";

interface ArchivedPanelsProps {
  slug: string;
  summary: Live<ArchivedView>;
  /** The file to show. */
  file?: string;
  agents?: Agents;
}

export function ArchivedPanels({ slug, summary: { data: task, error }, file, agents }: ArchivedPanelsProps) {
  const { m, route, go } = usePage();
  const action = useAction();

  const reopen = async () => {
    const reopened = await action.runOnce((client) => client.post("reopen", { task: slug }));
    if (reopened) go({ view: "task", task: slug, slug: undefined });
  };

  return (
    <>
      <ErrorNotice error={action.error ?? error} />
      {task && (
        <>
          <TaskHeading task={task} agents={agents}>
            <button type="button" onClick={reopen}>
              {m.archive.reopen}
            </button>
          </TaskHeading>
          <Panel heading={m.todos.heading}>
            <WithRun task={slug}>
              <TodoList task={task} />
            </WithRun>
          </Panel>
          {task.rules.length > 0 && <RulesPanel rules={task.rules} />}
          {task.checkpoints.length > 0 && <CheckpointsPanel checkpoints={task.checkpoints} />}
        </>
      )}
      {/* The notes of a task whose state is damaged can still be read. */}
      {(task || error?.code === "damaged_file") && (
        <FilesPanel slug={slug} files={task?.files ?? []} initial={file === TRAIL_FILE ? undefined : file} archived />
      )}
      {route.view === "archive" && task?.files.includes(TRAIL_FILE) && <TrailPanel task={slug} archived />}
    </>
  );
}
