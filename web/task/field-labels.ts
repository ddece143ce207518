import type { Messages } from "../messages/index.js";

/** A refusal begins with the name that a field has in the API, such as `change.title.to`. This puts its label there. */
export function withFieldLabel(refusal: string, m: Messages): string {
  const { content, check, phase, parent, reason, detail, priority } = m.todos;
  const labels: Partial<Record<string, string>> = {
    ...{ content, check, phase, parent, reason, detail, priority },
    ...m.files.purposes,
    after: m.todos.waitsFor,
    todos: m.todos.heading,
    title: m.task.title,
    rules: m.rules.heading,
    checkpoint: m.checkpoints.name,
    body: m.dialog.typed,
  };
  return refusal.replace(/^[\w.[\]]+ /, (name) => {
    const label = name
      .match(/[a-z]+/g)
      ?.map((word) => labels[word])
      .findLast(Boolean);
    return label ? m.dialog.field(label) : name;
  });
}
