import type { FileView } from "../../src/steering/routes/wire.js";
import { markOf } from "../../src/steering/rules/note-mark.js";
import { TASK_FILES } from "../../src/task/rules/task.js";
import type { Client } from "../client/client.js";
import { usePage } from "../shell/page.js";
import { sendUndoable } from "../task/changes.js";
import { type Bases, type Draft, mayBeSaved, useTyping } from "../task/draft.js";
import { type Conflict, TaskDialog } from "../task/task-dialog.js";
import { Field } from "../ui/field.js";

/** The server keeps what an agent appends meanwhile. A note that was rewritten has to be seen before it is replaced. */
export function NoteEditor({ draft }: { draft: Draft<"note"> }) {
  const { m } = usePage();
  const { task, key } = draft;
  const { file } = draft.base;
  const label = m.files.purposes[file];
  const field = useTyping(draft).bind("text");

  async function save(client: Client, base = draft.base) {
    if (field.value !== draft.typed.text || mayBeSaved(draft))
      await sendUndoable(client, "note", task, key, m.undo.note(label), { ...base, text: field.value });
  }
  async function compare(client: Client): Promise<Conflict<Bases["note"]>> {
    const { text = "" } = await client.get<FileView>("file", { task: task.slug, name: TASK_FILES[file] });
    return { unseen: [[label, text]], base: { file, mark: markOf(text) } };
  }
  return (
    <TaskDialog title={m.files.edit} {...{ task, draft, save, compare }}>
      <Field label={label} hint={m.files.hint} {...field} rows={16} class="mono" />
    </TaskDialog>
  );
}
