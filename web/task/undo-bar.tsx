import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { RequestError } from "../client/client.js";
import { useAction } from "../client/use-action.js";
import { usePage } from "../shell/page.js";
import { Button } from "../ui/button.js";
import { ErrorNotice } from "../ui/notice.js";
import { DONE_EVENT, type Done, type Subject, targetOf } from "./changes.js";
import { keep, recall } from "./tab-storage.js";

/** As many as the server remembers. */
const KEPT = 20;

/** Names the last change that was made in this tab, and takes the changes back one by one. */
export function UndoBar({ task }: { task: Subject }) {
  const { m, saves } = usePage();
  const { runOnce, error } = useAction();
  const [done, setDone] = useState(() => recall<Done[]>(`undo:${task.id}`) ?? []);
  const [overtaken, setOvertaken] = useState<Done>();
  const bar = useRef<HTMLDivElement>(null);
  useEffect(() => uncoverFocus(bar.current));
  const last = done.at(-1);
  const without = (change: Done) => (changes: Done[]) => changes.filter(({ key }) => key !== change.key);

  const undo = () =>
    last &&
    // The change that is on its way is the one to take back, and it is not in the list yet.
    !saves.isSaving &&
    runOnce(async (client) => {
      setOvertaken(undefined);
      await client.post("undo", { ...targetOf(task), key: last.key }).catch((thrown: unknown) => {
        if (RequestError.from(thrown).code !== "stale") throw thrown;
        setOvertaken(last);
      });
      setDone(without(last));
    });
  const dismiss = () => {
    setDone([]);
    setOvertaken(undefined);
  };

  useLayoutEffect(() => void keep(`undo:${task.id}`, last && done), [task.id, done]);
  useLayoutEffect(() => {
    const note = (event: Event) => {
      const { detail } = event as CustomEvent<Done>;
      if (detail.task !== task.id) return;
      setDone((changes) => [...without(detail)(changes), detail].slice(-KEPT));
      setOvertaken(undefined);
    };
    const undoByKey = (event: KeyboardEvent) => {
      const isTyping = document.querySelector("dialog, input:focus, textarea:focus");
      if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || event.shiftKey || isTyping || !last) return;
      event.preventDefault();
      void undo();
    };
    addEventListener(DONE_EVENT, note);
    addEventListener("keydown", undoByKey);
    return () => {
      removeEventListener(DONE_EVENT, note);
      removeEventListener("keydown", undoByKey);
    };
  });

  return (
    <div ref={bar} class="undo-bar" data-shown={Boolean(last ?? overtaken)}>
      {overtaken && <small role="alert">{m.undo.overtaken(overtaken.label)}</small>}
      <ErrorNotice error={last && error} />
      <span aria-live="polite">{last?.label}</span>
      {last && (
        <Button icon="undo" aria-disabled={saves.isSaving} onClick={undo}>
          {m.undo.button}
        </Button>
      )}
      {(last ?? overtaken) && <Button class="quiet square" icon="close" label={m.undo.dismiss} onClick={dismiss} />}
    </div>
  );
}

/** The bar may appear over the control that was just pressed, or that control's row may move under it. */
function uncoverFocus(bar: HTMLElement | null) {
  const focused = document.activeElement;
  if (bar?.dataset.shown !== "true" || !focused?.matches("button, summary") || focused.closest("dialog, .undo-bar"))
    return;
  const [own, cover] = [focused.getBoundingClientRect(), bar.getBoundingClientRect()];
  if (own.bottom > cover.top && own.top < cover.bottom && own.right > cover.left && own.left < cover.right)
    scrollBy(0, own.bottom - cover.top + 8);
}
