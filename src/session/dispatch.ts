import { currentMode, planModeHint } from "../plan-mode/mode.js";
import { changesNotice } from "../supervision/rules/change-notice.js";
import { readNotes } from "../task/read-notes.js";
import { todoLabel } from "../task/rules/labels.js";
import { appendEntry, noteEntries } from "../task/rules/notes.js";
import { NOTES, TASK_FILES, type Task } from "../task/rules/task.js";
import { joinLines, oneLine } from "../text/lines.js";
import { trailSlug } from "../trail/rules/entry.js";
import { markedPlan } from "../trail/rules/saved-plan.js";
import type { Context } from "../workspace/context.js";
import { appendToLog } from "./log.js";
import type { Effect, SessionEvent } from "./rules/events.js";
import { countTokens } from "./token-totals.js";

/**
 * Gives an event to the session, and carries out its effects. Returns the lines for the model, if there are any.
 * `task` is the session's task, for an event that is about it.
 */
export async function dispatch(context: Context, event: SessionEvent, task?: Task): Promise<string | undefined> {
  const notices: (string | undefined)[] = [];
  for (const effect of context.session.apply(event)) notices.push(await runEffect(context, effect, task));
  return joinLines(...notices) || undefined;
}

async function runEffect(context: Context, effect: Effect, task: Task | undefined): Promise<string | undefined> {
  const { tx, m, caller } = context;
  switch (effect.type) {
    case "announce_changes":
      return changesNotice(effect, m);
    case "announce_archived":
      return m.archivedMeanwhile(effect.slug);
    case "announce_mode":
      if (effect.mode === "build") return m.buildModeIsOn;
      return `${m.planModeIsOn} ${planModeHint(context, await currentMode(context), m)}`;
    case "warn_of_context": {
      const notes = task && (await readNotes(context, task));
      const empty = NOTES.filter((note) => notes && noteEntries(notes[note]).length === 0);
      return m.contextFilling(effect.percent, empty);
    }
    case "hint_at_check":
      return effect.command
        ? m.checkNotCounted(effect.todo.id, oneLine(effect.command))
        : m.checkHidesFailure(effect.todo.id);
    case "remind":
      return m[effect.todo.status === "pending" ? "stepsRemain" : "stillInProgress"](todoLabel(effect.todo, 120));

    case "suggest_task":
      return m.suggestTask;
    case "append_to_trail":
      await appendToLog(context, effect.entries);
      return undefined;
    case "save_plan": {
      const file = TASK_FILES.design;
      const plan = markedPlan(effect.plan, trailSlug(caller.session ?? ""));
      if (task) await tx.writeFile(task, file, appendEntry(file, (await tx.readFile(task, file)) ?? "", plan));
      return undefined;
    }
    case "count_tokens":
      await countTokens(context, effect.responses);
      return undefined;
  }
}
