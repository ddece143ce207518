import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Client, RequestError } from "../client/client.js";
import type { Action } from "../client/use-action.js";
import { usePage } from "../shell/page.js";
import { FormDialog } from "../ui/form-dialog.js";
import { Notice } from "../ui/notice.js";
import { type Subject, targetOf } from "./changes.js";
import { type Draft, forgetDraft } from "./draft.js";
import { withFieldLabel } from "./field-labels.js";
import { useSaving } from "./use-saving.js";

/** What stands where the person was about to write, as labels and texts, and the base that accepts just that. */
export interface Conflict<Base> {
  unseen: [string, string][];
  base: Base;
}

interface TaskDialogProps<Base> {
  title: string;
  task: Subject;
  draft?: Draft;
  submitLabel?: string;
  /** What to say if something that was typed names nothing. */
  notFound?: string;
  /** Gets a base once the person has seen it and chosen to overwrite it. */
  save(client: Client, base?: Base): Promise<unknown>;
  /** Called when saving is refused as stale. */
  compare?(client: Client): Promise<Conflict<Base> | undefined>;
  children: ComponentChildren;
}

/** A dialog about one task. When the task has moved on, it says how, and offers the way forward. */
export function TaskDialog<Base>({ task, draft, notFound, save, compare, children, ...props }: TaskDialogProps<Base>) {
  const { m } = usePage();
  const [conflict, setConflict] = useState<Conflict<Base>>();
  const { isSaving, track } = useSaving();

  const attempt = (client: Client, base?: Base) =>
    track(save(client, base)).catch(async (error: unknown) => {
      if (draft && RequestError.from(error).code === "offline") draft.sent = true;
      if (RequestError.from(error).code === "stale") setConflict(await compare?.(client));
      throw error;
    });

  function explain({ code, message }: RequestError, send: (action: Action) => void) {
    const offer = (label: string, action: Action) => (
      <button type="button" onClick={() => send(action)}>
        {label}
      </button>
    );
    if (code === "not_found" && notFound) return <Notice tone="error">{notFound}</Notice>;
    if (code === "limit_exceeded" || code === "invalid_argument" || code === "invalid_name")
      return <Notice tone="error">{withFieldLabel(message, m)}</Notice>;
    if (code === "no_task") return <Notice tone="warning">{m.dialog.gone}</Notice>;
    if (code === "task_archived") {
      return (
        <Notice tone="warning">
          {m.dialog.finished}
          {offer(m.dialog.reopen, (client) => client.post("reopen", targetOf(task)).then(() => attempt(client)))}
        </Notice>
      );
    }
    if (code !== "stale" || !conflict) return undefined;
    return (
      <Notice tone="warning">
        {conflict.unseen.length > 0 ? m.dialog.stale : m.dialog.removed}
        {conflict.unseen.map(([label, text]) => (
          <label key={label} class="field">
            {m.dialog.now(label)}
            <textarea readOnly value={text} />
          </label>
        ))}
        {offer(m.dialog.overwrite, (client) => attempt(client, conflict.base))}
      </Notice>
    );
  }

  return (
    <FormDialog
      {...props}
      submitLabel={isSaving ? m.dialog.saving : props.submitLabel}
      subject={task.title || task.slug}
      unsaved={draft?.restored}
      submit={attempt}
      explain={explain}
      onClose={() => draft && forgetDraft(draft)}
    >
      {draft?.restored && <Notice tone="info">{m.dialog.restored}</Notice>}
      {children}
    </FormDialog>
  );
}
