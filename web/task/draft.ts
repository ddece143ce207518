import { useLayoutEffect, useState } from "preact/hooks";
import type { NoteName } from "../../src/task/rules/task.js";
import type { Todo } from "../../src/task/rules/todo.js";
import { newKey, type Subject } from "./changes.js";
import { keep, recall } from "./tab-storage.js";

/** What each editor started from. */
export interface Bases {
  todo: { todo?: Todo };
  title: { title: string };
  rules: { rules: string[] };
  note: { file: NoteName; mark: string };
  checkpoint: object;
}

export type Typed = Partial<Record<string, string>>;

/** All that it takes to open an editor again as it was. */
export type Draft<Kind extends keyof Bases = keyof Bases> = {
  [Each in Kind]: {
    kind: Each;
    task: Subject;
    base: Bases[Each];
    typed: Typed;
    key: string;
    restored?: boolean;
    sent?: boolean;
  };
}[Kind];

export function newDraft<Kind extends keyof Bases>(
  kind: Kind,
  task: Subject,
  base: Bases[Kind],
  typed: Typed = {},
): Draft<Kind> {
  return { kind, task, base, typed, key: newKey() };
}

/** An earlier attempt may have been saved unheard, so even text that is back as it was has to be sent. */
export function mayBeSaved({ restored, sent }: Draft): boolean {
  return Boolean(restored || sent);
}

export function unsavedDraft(taskId: string): Draft | undefined {
  return recall(`draft:${taskId}`);
}

export function forgetDraft({ task }: Draft) {
  keep(`draft:${task.id}`);
}

/** The text of each field, starting from `initial`. It is stored as it is typed, or else the browser asks before leaving. */
export function useTyping(draft: Draft, initial: Typed = {}) {
  const [edited, setEdited] = useState(draft.typed);
  useLayoutEffect(() => {
    if (edited === draft.typed || keep(`draft:${draft.task.id}`, { ...draft, typed: edited, restored: true })) return;
    const ask = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [draft, edited]);

  const typed = { ...initial, ...edited };
  const bind = (name: string) => ({
    value: typed[name] ?? "",
    onInput: (value: string) => setEdited((others) => ({ ...others, [name]: value })),
  });
  return { typed, bind };
}
