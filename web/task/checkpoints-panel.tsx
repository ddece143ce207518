import { useState } from "preact/hooks";
import { usePage } from "../shell/page.js";
import { TextField } from "../ui/field.js";
import { FormDialog } from "../ui/form-dialog.js";
import { Icon } from "../ui/icon.js";
import { Panel } from "../ui/panel.js";
import type { ActiveTask } from "./changes.js";
import { taskTool } from "./task-tool.js";

export function CheckpointsPanel({ task }: { task: ActiveTask }) {
  const { m, format, showDialog } = usePage();
  const save = (
    <button type="button" class="quiet" onClick={() => showDialog(<SaveDialog slug={task.slug} />)}>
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
              onClick={() => showDialog(<RollbackDialog slug={task.slug} name={name} />)}
            >
              {m.checkpoints.rollBack}
            </button>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function SaveDialog({ slug }: { slug: string }) {
  const { m } = usePage();
  const [name, setName] = useState("");
  return (
    <FormDialog
      title={m.checkpoints.save}
      submit={taskTool({ action: "checkpoint", checkpoint_name: name.trim(), workspace_slug: slug })}
    >
      <TextField label={m.checkpoints.name} hint={m.checkpoints.nameHint} value={name} onInput={setName} required />
    </FormDialog>
  );
}

function RollbackDialog({ slug, name }: { slug: string; name: string }) {
  const { m } = usePage();
  return (
    <FormDialog
      title={m.checkpoints.rollBackTo(name)}
      submitLabel={m.checkpoints.rollBack}
      submit={(client) => client.post("rollback", { task: slug, checkpoint: name })}
    >
      <p>{m.checkpoints.rollBackHint}</p>
    </FormDialog>
  );
}
