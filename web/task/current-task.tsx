import { needsUser } from "../../src/agent-states/rules/status.js";
import type { Archives, Info } from "../../src/http/wire.js";
import type { Agents } from "../../src/projects/routes/wire.js";
import { isFinished } from "../../src/task/rules/todo.js";
import { AgentList } from "../agents/agent-list.js";
import { FinishedTask } from "../archive/finished-task.js";
import { useLive } from "../client/use-live.js";
import { FilesPanel } from "../files/files-panel.js";
import { usePage } from "../shell/page.js";
import { TaskPicker } from "../shell/task-picker.js";
import type { ShownTask } from "../shell/use-shown-task.js";
import { Button } from "../ui/button.js";
import { Icon } from "../ui/icon.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { type ActiveTask, subjectOf, targetOf } from "./changes.js";
import { CheckpointsPanel } from "./checkpoints-panel.js";
import { newDraft } from "./draft.js";
import { EditButton } from "./open-editor.js";
import { RulesPanel } from "./rules-panel.js";
import { TaskDialog } from "./task-dialog.js";
import { TaskHeading } from "./task-heading.js";
import { TodosPanel } from "./todos-panel.js";

export function CurrentTask({ info, shown, agents }: { info: Info; shown: ShownTask; agents: Agents }) {
  const { m, route, linkTo } = usePage();
  const { data, error, task, left } = shown;
  const open = data?.open ?? [];
  const damaged = open.filter((each) => each.error && each.error !== error?.message);
  // An agent with no task, or with another, may need the user too.
  const own = agents.filter((agent) => agent.task !== undefined && agent.task === shown.slug);
  const others = agents.filter(
    (agent) =>
      !own.includes(agent) && !open.some(({ slug }) => slug === agent.task) && (!shown.slug || needsUser(agent)),
  );

  return (
    <div class="stack">
      {open.some(({ slug }) => slug !== task?.slug) && (
        <TaskPicker open={open} total={data?.open_count ?? 0} shown={shown.slug ?? route.task} agents={agents} />
      )}
      <AgentList agents={others} />
      {damaged.map((each) => (
        <Notice key={each.slug} tone="error">
          {each.error}
        </Notice>
      ))}
      {task && <OpenTaskPanels key={task.slug} task={task} agents={own} onArchived={shown.letGo} />}
      {left && <FinishedTask key={left} slug={left} next={open.at(-1)} agents={own} />}
      {!task && !left && (data || error) && (
        <div class="panel vacant">
          <Icon name="keel" />
          <h1>{error || damaged.length > 0 ? m.task.unreadable : m.task.none}</h1>
          <ErrorNotice error={error} />
          {!error && open.length === 0 && <HowToStart info={info} />}
          {!error && open.length === 0 && <LastArchived />}
          {route.task && <a href={linkTo({ task: undefined })}>{m.task.showCurrent}</a>}
          <a href={linkTo({ view: "archive", slug: undefined })}>{m.task.browseArchive}</a>
        </div>
      )}
    </div>
  );
}

function HowToStart({ info }: { info: Info }) {
  const { m } = usePage();
  return (
    <>
      <p class="hint">{m.task.noneHint}</p>
      {!info.chats && (
        <dl class="how-to-start">
          <dt>
            <code>taskkeel init</code>
          </dt>
          <dd>{m.task.init}</dd>
          <dt>
            <code>taskkeel demo</code>
          </dt>
          <dd>{m.task.demo}</dd>
          <dt>{m.task.watching}</dt>
          <dd>
            <code>{info.folder}</code>
          </dd>
        </dl>
      )}
    </>
  );
}

/** Says where a task went that has just left the page. */
function LastArchived() {
  const { m, linkTo } = usePage();
  const last = useLive<Archives>("archives", { limit: 1 }).data?.items[0];
  return (
    last && <a href={linkTo({ view: "archive", slug: last.slug })}>{m.task.lastArchived(last.title || last.slug)}</a>
  );
}

function OpenTaskPanels({ task, agents, onArchived }: { task: ActiveTask; agents: Agents; onArchived(): void }) {
  const { m, showDialog } = usePage();
  const subject = subjectOf(task);
  const archiveDialog = (
    <TaskDialog
      task={subject}
      title={m.task.archiveTitle(task.title || task.slug)}
      submitLabel={m.task.archive}
      save={(client) => client.post("complete", targetOf(subject)).then(onArchived)}
    >
      <p>{m.task.archiveHint(task.todos.filter((todo) => !isFinished(todo)).length)}</p>
    </TaskDialog>
  );
  return (
    <>
      <TaskHeading task={task} agents={agents}>
        <EditButton draft={() => newDraft("title", subject, { title: task.title })}>{m.task.rename}</EditButton>
        <Button class="quiet" icon="archive" onClick={() => showDialog(archiveDialog)}>
          {m.task.archive}
        </Button>
      </TaskHeading>
      <TodosPanel task={task} />
      <div class="pair">
        <RulesPanel rules={task.rules} task={subject} />
        <CheckpointsPanel checkpoints={task.checkpoints} task={subject} />
      </div>
      <FilesPanel slug={task.slug} files={task.files} />
    </>
  );
}
