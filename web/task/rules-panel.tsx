import { usePage } from "../shell/page.js";
import { Panel } from "../ui/panel.js";
import type { Subject } from "./changes.js";
import { newDraft } from "./draft.js";
import { EditButton } from "./open-editor.js";

/** With a `task`, they can be edited. */
export function RulesPanel({ rules, task }: { rules: string[]; task?: Subject }) {
  const { m } = usePage();
  const edit = task && <EditButton draft={() => newDraft("rules", task, { rules })}>{m.rules.edit}</EditButton>;
  return (
    <Panel heading={m.rules.heading} aside={edit}>
      {rules.length === 0 && <p class="empty">{m.rules.none}</p>}
      <ul class="rules">
        {rules.map((rule) => (
          <li key={rule}>{rule}</li>
        ))}
      </ul>
    </Panel>
  );
}
