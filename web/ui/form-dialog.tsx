import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Action, useAction } from "../client/use-action.js";
import { usePage } from "../shell/page.js";
import { ErrorNotice, Notice } from "./notice.js";

interface FormDialogProps {
  title: string;
  submitLabel?: string;
  submit: Action;
  /** Offered in place of `submit` once that has been refused as stale. */
  reapply?: Action;
  children: ComponentChildren;
}

/** A modal form that closes only on success or when it is dismissed, so a refusal loses nothing that was typed. */
export function FormDialog({ title, submitLabel, submit, reapply, children }: FormDialogProps) {
  const { m, showDialog } = usePage();
  const { run, error } = useAction();
  const dialog = useRef<HTMLDialogElement>(null);
  const [typing, setTyping] = useState<"none" | "unsaved" | "warned">("none");
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const retry = error?.code === "stale" ? reapply : undefined;
  const close = () => dialog.current?.close();
  const send = async (event: Event) => {
    event.preventDefault();
    if (await run(retry ?? submit)) close();
  };
  const warnOnce = (event: Event) => {
    if (typing !== "unsaved") return;
    event.preventDefault();
    setTyping("warned");
  };
  const sendByKey = (event: KeyboardEvent) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey))
      dialog.current?.querySelector("form")?.requestSubmit();
  };

  return (
    <dialog ref={dialog} aria-label={title} onCancel={warnOnce} onClose={() => showDialog()} onKeyDown={sendByKey}>
      <form onSubmit={send} onInput={() => setTyping("unsaved")}>
        <h2>{title}</h2>
        {children}
        {retry ? <Notice tone="warning">{m.dialog.stale}</Notice> : <ErrorNotice error={error} />}
        {typing === "warned" && <Notice tone="warning">{m.dialog.unsaved}</Notice>}
        <div class="buttons">
          <button type="button" onClick={close}>
            {m.dialog.cancel}
          </button>
          <button type="submit" class="primary">
            {retry ? m.dialog.reapply : (submitLabel ?? m.dialog.save)}
          </button>
        </div>
      </form>
    </dialog>
  );
}
