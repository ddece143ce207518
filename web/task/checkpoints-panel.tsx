import { useState } from "preact/hooks";
import type { CheckpointInfo } from "../../src/tools/rules/api.js";
import { usePage } from "../shell/page.js";
import { Panel } from "../ui/panel.js";
import { newKey, type Subject, sendUndoable } from "./changes.js";
import { newDraft } from "./draft.js";
import { EditButton } from "./open-editor.js";
import { TaskDialog } from "./task-dialog.js";

/** With a `task`, one can be saved or rolled back to. */
export function CheckpointsPanel({ checkpoints, task }: { checkpoints: CheckpointInfo[]; task?: Subject }) {
  const { m, format, showDialog } = usePage();
  const save = task && (
    <EditButton icon="add" draft={() => newDraft("checkpoint", task, {})}>
      {m.checkpoints.save}
    </EditButton>
  );
  return (
    <Panel heading={m.checkpoints.heading} aside={save}>
      {checkpoints.length === 0 && <p class="empty">{m.checkpoints.none}</p>}
      <ul class="checkpoints">
        {checkpoints.toReversed().map(({ name, at, todos }) => (
          <li key={name}>
            <div>
              <p>{name}</p>
              <small>
                {format.moment(at)} · {m.checkpoints.todos(todos)}
              </small>
            </div>
            {task && (
              <button
                type="button"
                aria-label={m.checkpoints.rollBackTo(name)}
                onClick={() => showDialog(<RollbackDialog task={task} name={name} />)}
              >
                {m.checkpoints.rollBack}
              </button>
            )}
          </li>
        ))}
      </ul>
    </Panel>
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
