import { useLayoutEffect } from "preact/hooks";
import { NoteEditor } from "../files/note-editor.js";
import { usePage } from "../shell/page.js";
import { Button } from "../ui/button.js";
import type { IconName } from "../ui/icon.js";
import { type Draft, unsavedDraft } from "./draft.js";
import { CheckpointEditor, RulesEditor, TitleEditor, TodoEditor } from "./editors.js";

interface EditButtonProps {
  /** It is called at the click, since an editor starts from what the page shows then. */
  draft(): Draft;
  icon?: IconName;
  children: string;
}

export function EditButton({ draft, icon = "edit", children }: EditButtonProps) {
  const { showDialog } = usePage();
  return (
    <Button class="quiet" icon={icon} onClick={() => showDialog(editorFor(draft()))}>
      {children}
    </Button>
  );
}

/** Opens the editor that a reload interrupted, once its task is on the page again. */
export function useRestoredDraft(taskId: string | undefined) {
  const { showDialog } = usePage();
  useLayoutEffect(() => {
    const draft = taskId && !document.querySelector("dialog") && unsavedDraft(taskId);
    if (draft) showDialog(editorFor(draft));
  }, [taskId]);
}

function editorFor(draft: Draft) {
  switch (draft.kind) {
    case "todo":
      return <TodoEditor draft={draft} />;
    case "title":
      return <TitleEditor draft={draft} />;
    case "rules":
      return <RulesEditor draft={draft} />;
    case "note":
      return <NoteEditor draft={draft} />;
    case "checkpoint":
      return <CheckpointEditor draft={draft} />;
  }
}
