import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Client, RequestError } from "../client/client.js";
import { type Action, useAction } from "../client/use-action.js";
import { usePage } from "../shell/page.js";
import { Button } from "../ui/button.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { type Subject, targetOf } from "./changes.js";
import { type Draft, forgetDraft } from "./draft.js";
import { withFieldLabel } from "./field-labels.js";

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

/**
 * A modal form about one task. It closes only on success or when it is dismissed, so a refusal loses nothing that was
 * typed. When the task has moved on, it says how, and offers the way forward.
 */
export function TaskDialog<Base>(props: TaskDialogProps<Base>) {
  const { title, task, draft, submitLabel, notFound, save, compare, children } = props;
  const { m, saves, showDialog } = usePage();
  const { runOnce, error } = useAction();
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const [conflict, setConflict] = useState<Conflict<Base>>();
  const [typing, setTyping] = useState<"none" | "unsaved" | "warned">(draft?.restored ? "unsaved" : "none");
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useLayoutEffect(() => {
    if (dialog.current && (error || typing === "warned")) dialog.current.scrollTop = 0;
  }, [error, typing]);

  const close = () => dialog.current?.close();
  const send = (action: Action) => runOnce(action).then((isSaved) => isSaved && close());
  const attempt = (client: Client, base?: Base) =>
    save(client, base).catch(async (thrown: unknown) => {
      if (draft && RequestError.from(thrown).code === "offline") draft.sent = true;
      if (RequestError.from(thrown).code === "stale") setConflict(await compare?.(client));
      throw thrown;
    });

  function explain({ code, message }: RequestError) {
    const offer = (label: string, action: Action) => <Button onClick={() => send(action)}>{label}</Button>;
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
    if (code !== "stale" || !conflict) return <ErrorNotice error={error} />;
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

  const closed = () => {
    if (draft) forgetDraft(draft);
    showDialog();
  };
  const submit = (event: Event) => {
    event.preventDefault();
    void send(attempt);
  };
  const warnOnce = (event: Event) => {
    if (typing !== "unsaved") return;
    event.preventDefault();
    setTyping("warned");
  };
  const submitByKey = (event: KeyboardEvent) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey))
      dialog.current?.querySelector("form")?.requestSubmit();
  };

  return (
    <dialog ref={dialog} aria-labelledby={id} onCancel={warnOnce} onClose={closed} onKeyDown={submitByKey}>
      <form onSubmit={submit} onInput={() => setTyping("unsaved")}>
        <hgroup id={id}>
          <h2>{title}</h2>
          <p>{m.dialog.subject(task.title || task.slug)}</p>
        </hgroup>
        {error && explain(error)}
        {typing === "warned" && <Notice tone="warning">{m.dialog.unsaved}</Notice>}
        {draft?.restored && <Notice tone="info">{m.dialog.restored}</Notice>}
        {children}
        <div class="buttons">
          <Button onClick={close}>{m.dialog.cancel}</Button>
          <button type="submit" class="primary">
            {saves.isSaving ? m.dialog.saving : (submitLabel ?? m.dialog.save)}
          </button>
        </div>
      </form>
    </dialog>
  );
}
