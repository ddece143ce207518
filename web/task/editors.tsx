import { LIMITS } from "../../src/errors/limits.js";
import type { Current } from "../../src/http/wire.js";
import type { TodoValues } from "../../src/steering/rules/user-change.js";
import type { DetailKey, Todo } from "../../src/task/rules/todo.js";
import { oneLine } from "../../src/text/lines.js";
import type { Client } from "../client/client.js";
import { usePage } from "../shell/page.js";
import { Field } from "../ui/field.js";
import { type ActiveTask, type Subject, sendChange, subjectOf, targetOf } from "./changes.js";
import { type Bases, type Draft, mayBeSaved, type Typed, useTyping } from "./draft.js";
import { type Conflict, TaskDialog } from "./task-dialog.js";

type FieldName = "content" | DetailKey;

export function TodoEditor({ draft }: { draft: Draft<"todo"> }) {
  const { m } = usePage();
  const { task, key } = draft;
  const { todo } = draft.base;
  // It must name every detail, so that a new one cannot be left without a control.
  const labels: Record<FieldName, string> = {
    content: m.todos.content,
    priority: m.todos.priority,
    check: m.todos.check,
    phase: m.todos.phase,
    parent: m.todos.parent,
    after: m.todos.waitsFor,
    reason: m.todos.reason,
    detail: m.todos.detail,
  };
  const names = Object.keys(labels) as FieldName[];
  const textOf = (source: Todo | undefined, name: FieldName) => [source?.[name] ?? []].flat().join(", ");
  const seen = Object.fromEntries(names.map((name) => [name, textOf(todo, name)]));
  const { typed, bind } = useTyping(draft, seen);
  const field = (name: FieldName) => ({ label: labels[name], ...bind(name) });
  const changed = names.filter((name) => typed[name] !== seen[name]);
  // The text is always compared, since it says which work the other fields are about.
  const compared = names.filter((name) => name === "content" || changed.includes(name));

  async function save(client: Client, { todo: base } = draft.base) {
    const label = m.undo.todo(base ? m.undo.edited : m.undo.added, typed.content ?? "");
    if (!base) return sendChange(client, task, label, { add: valuesOf(typed, names) }, key);
    const from = Object.fromEntries(compared.map((name) => [name, base[name] ?? null]));
    if (changed.length > 0 || mayBeSaved(draft))
      await sendChange(client, task, label, { todo: { id: base.id, from, to: valuesOf(typed, changed) } }, key);
  }
  async function compare(client: Client): Promise<Conflict<Bases["todo"]> | undefined> {
    const latest = await latestOf(client, task);
    const now = latest?.todos.find(({ id }) => id === todo?.id);
    const unseen = now ? compared.filter((name) => textOf(now, name) !== seen[name]) : [];
    return latest && todo && { unseen: unseen.map((name) => [labels[name], textOf(now, name)]), base: { todo: now } };
  }

  return (
    <TaskDialog
      title={todo ? m.todos.editTitle : m.todos.add}
      notFound={m.todos.unknownId}
      {...{ task, draft, save, compare }}
    >
      <Field {...field("content")} max={LIMITS.todo} rows={3} required />
      <Field {...field("priority")} options={{ "": m.todos.noPriority, ...m.todos.priorities }} />
      <Field
        {...field("check")}
        max={LIMITS.check}
        hint={m.todos.checkHint}
        rows={todo?.check?.includes("\n") ? 3 : undefined}
        class="mono"
      />
      {(todo?.status === "blocked" || todo?.status === "cancelled") && (
        <Field {...field("reason")} max={LIMITS.reason} />
      )}
      <details class="more-fields" open={Boolean(todo?.phase ?? todo?.parent ?? todo?.after ?? todo?.detail)}>
        <summary>{m.todos.placeInPlan}</summary>
        <Field {...field("phase")} max={LIMITS.phase} />
        <Field {...field("parent")} />
        <Field {...field("after")} hint={m.todos.waitsForHint} />
        <Field {...field("detail")} max={LIMITS.detail} rows={3} />
      </details>
    </TaskDialog>
  );
}

/** The server reads each value from its text, and takes an empty one away. */
function valuesOf(typed: Typed, names: FieldName[]): TodoValues {
  return Object.fromEntries(
    names.map((name) => [name, name === "after" ? (typed.after?.match(/[^\s,，、]+/g) ?? null) : typed[name]]),
  );
}

export function TitleEditor({ draft }: { draft: Draft<"title"> }) {
  const { m } = usePage();
  const { task, key } = draft;
  const { typed, bind } = useTyping(draft, draft.base);
  const { title: to = "" } = typed;

  async function save(client: Client, { title: from } = draft.base) {
    if (to !== draft.base.title || mayBeSaved(draft))
      await sendChange(client, task, m.undo.title, { title: { from, to } }, key);
  }
  async function compare(client: Client): Promise<Conflict<Bases["title"]> | undefined> {
    const latest = await latestOf(client, task);
    return latest && { unseen: [[m.task.title, latest.title]], base: latest };
  }
  return (
    <TaskDialog title={m.task.rename} {...{ task, draft, save, compare }}>
      <Field label={m.task.title} {...bind("title")} max={LIMITS.title} required />
    </TaskDialog>
  );
}

export function RulesEditor({ draft }: { draft: Draft<"rules"> }) {
  const { m } = usePage();
  const { task, key, base } = draft;
  // A rule with line breaks is shown on one line, and keeps them unless it is changed.
  const stored = new Map(base.rules.map((rule) => [oneLine(rule), rule]));
  const { bind } = useTyping(draft, { rules: [...stored.keys()].join("\n") });
  const field = bind("rules");
  const to = field.value.split("\n").flatMap((line) => stored.get(line.trim()) ?? (line.trim() || []));

  async function save(client: Client) {
    if (to.join("\n") !== base.rules.join("\n") || mayBeSaved(draft))
      await sendChange(client, task, m.undo.rules, { rules: { from: base.rules, to } }, key);
  }
  return (
    <TaskDialog title={m.rules.edit} {...{ task, draft, save }}>
      <Field label={m.rules.heading} hint={m.rules.hint} {...field} rows={8} />
    </TaskDialog>
  );
}

export function CheckpointEditor({ draft }: { draft: Draft<"checkpoint"> }) {
  const { m } = usePage();
  const { task } = draft;
  const name = useTyping(draft).bind("name");
  const save = (client: Client) => client.post("checkpoint", { ...targetOf(task), checkpoint: name.value });
  return (
    <TaskDialog title={m.checkpoints.save} {...{ task, draft, save }}>
      <Field label={m.checkpoints.name} hint={m.checkpoints.nameHint} {...name} required />
    </TaskDialog>
  );
}

async function latestOf(client: Client, task: Subject): Promise<ActiveTask | undefined> {
  const latest = await client.get<Current>("current", { task: task.slug, open: "newest" });
  return latest.active && subjectOf(latest).id === task.id ? latest : undefined;
}
