import { readNotes } from "../brief/load-brief.js";
import { skippedIn } from "../git/snapshots/left-out.js";
import { fromRaw } from "../git/snapshots/repository.js";
import { maskSecrets } from "../secrets/mask.js";
import type { Task } from "../task/rules/task.js";
import { taskTrail } from "../trail/lookup.js";
import type { Context } from "../workspace/context.js";
import { afterLookAtCode, dependsOnCode } from "./rules/proof.js";
import { renderReport } from "./rules/report.js";
import { currentTree, repositoryOf } from "./snapshots.js";

/** It speaks of the code as it is now, even for an archived task, since that is what a reviewer gets. */
export async function reportOn(context: Context, stored: Task): Promise<string> {
  const repository = repositoryOf(context, stored);
  const tree = dependsOnCode(stored) || stored.last_tree ? await currentTree(context, stored) : undefined;
  const seen = afterLookAtCode(stored, tree);

  // It is made to be published, and only the trail was masked when it was stored.
  const mask = async (text: string | undefined): Promise<string | undefined> => text && maskSecrets(text);
  const todos = await Promise.all(
    seen.todos.map(async (todo) => ({
      ...todo,
      content: await maskSecrets(todo.content),
      check: await mask(todo.check),
      reason: await mask(todo.reason),
    })),
  );
  const task = {
    ...seen,
    todos,
    title: await maskSecrets(seen.title),
    rules: await Promise.all(seen.rules.map((rule) => maskSecrets(rule))),
  };
  const { design, note } = await readNotes(context, stored);
  const notes = { research: "", design: await maskSecrets(design), note: await maskSecrets(note) };
  const skipped = repository && tree ? skippedIn(repository, tree).map(fromRaw) : [];
  return renderReport({ task, notes, trail: (await taskTrail(context, stored)).entries, skipped }, context.m);
}
