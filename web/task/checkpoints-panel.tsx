import { useState } from "preact/hooks";
import { usePage } from "../shell/page.js";
import { TextField } from "../ui/field.js";
import { Icon } from "../ui/icon.js";
import { Panel } from "../ui/panel.js";
import { type ActiveTask, newKey, type Subject, sendUndoable, subjectOf, targetOf } from "./changes.js";
import { type Draft, newDraft, useTyping } from "./draft.js";
import { TaskDialog } from "./task-dialog.js";

export function CheckpointsPanel({ task }: { task: ActiveTask }) {
  const { m, format, showDialog } = usePage();
  const subject = subjectOf(task);
  const save = (
    <button
      type="button"
      class="quiet"
      onClick={() => showDialog(<CheckpointEditor draft={newDraft("checkpoint", subject, {})} />)}
    >
      <Icon name="add" />
      {m.checkpoints.save}
    </button>
  );
  return (
    <Panel heading={m.checkpoints.heading} aside={save}>
      {task.checkpoints.length === 0 && <p class="empty">{m.checkpoints.none}</p>}
      <ul class="checkpoints">
        {task.checkpoints.toReversed().map(({ name, at, todos }) => (
          <li key={name}>
            <div>
              <p>{name}</p>
              <small>
                {format.moment(at)} · {m.checkpoints.todos(todos)}
              </small>
            </div>
            <button
              type="button"
              aria-label={m.checkpoints.rollBackTo(name)}
              onClick={() => showDialog(<RollbackDialog task={subject} name={name} />)}
            >
              {m.checkpoints.rollBack}
            </button>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export function CheckpointEditor({ draft }: { draft: Draft<"checkpoint"> }) {
  const { m } = usePage();
  const name = useTyping(draft).bind("name");
  return (
    <TaskDialog
      title={m.checkpoints.save}
      task={draft.task}
      draft={draft}
      save={(client) => client.post("checkpoint", { ...targetOf(draft.task), checkpoint: name.value })}
    >
      <TextField label={m.checkpoints.name} hint={m.checkpoints.nameHint} {...name} required />
    </TaskDialog>
  );
}

function RollbackDialog({ task, name }: { task: Subject; name: string }) {
  const { m } = usePage();
  const [key] = useState(newKey);
  return (
    <TaskDialog
      title={m.checkpoints.rollBackTo(name)}
      task={task}
      submitLabel={m.checkpoints.rollBack}
      save={(client) => sendUndoable(client, "rollback", task, key, m.undo.rollback(name), { checkpoint: name })}
    >
      <p>{m.checkpoints.rollBackHint}</p>
    </TaskDialog>
  );
}
