import { englishList as list } from "./list.js";

/** How a change is put into words, and what a model is told unasked. */
export const notices = {
  change: {
    added: (todo: string): string => `added ${todo}`,
    dropped: (todo: string): string => `dropped ${todo}`,
    edited: (todo: string): string => `edited ${todo}`,
    reworded: (todo: string, was: string): string => `edited ${todo} (was: ${was})`,
    moved: (todo: string, from: string, to: string): string => `${todo}: ${from} → ${to}`,
    reopened: (todo: string, from: string, to: string): string => `reopened ${todo}: ${from} → ${to}`,
    rule_added: (rule: string): string => `rule added: ${rule}`,
    rule_removed: (rule: string): string => `rule removed: ${rule}`,
    retitled: (title: string): string => `title is now: ${title}`,
    reordered: (order: string): string => `todos reordered to ${order}`,
    before: (id: string): string => `before ${id}`,
    cleared: (field: string): string => `no ${field}`,
  },

  /** Lines that reach a model unasked. */
  notices: {
    changed: (changes: string): string => `[Taskkeel] Changed meanwhile, and kept: ${changes}`,
    rolledBack: (checkpoint: string, changes: string): string =>
      `[Taskkeel] The task was rolled back to ${checkpoint} meanwhile. Go on from there${changes ? `: ${changes}` : "."}`,
    kept: (changes: string): string =>
      `[Taskkeel] Your list lacks changes by others, which are kept: ${changes}. Take them in. If the user wants one undone, use task_list edit.`,
    moreChanges: (count: number): string => `and ${count} more, which task_list status shows`,
    stillBlocked: (todo: string): string =>
      `Not completed: someone else has blocked ${todo}. If that is resolved, change its status with edit.`,
    unseenWork: (todos: string[]): string =>
      `Not archived: someone else has added or reopened ${todos.join("; ")}. Do that first, or cancel it with edit.`,
    noteNotReplaced: (file: string): string =>
      `Someone has edited ${file} since you read it, so your text was appended. To replace the note, read it first.`,
    beingRun:
      "`taskkeel run` is working through this task, and records each step itself. If it started you, do only your step, and then stop.",
    noteChanged: (note: string): string => `the ${note} file was edited`,
    archived: (slug: string): string => `[Taskkeel] Your task was archived meanwhile, as ${slug}.`,
    advanced: (id: number, verified: boolean): string =>
      `[Taskkeel] #${id} is completed${verified ? ": its check passed" : ""}.`,
    checkNotCounted: (id: number, command: string): string =>
      `[Taskkeel] That run does not count for #${id}'s check. To have it count, run just: ${command}`,
    checkHidesFailure: (id: number): string =>
      `[Taskkeel] #${id}'s check hides its own exit code, so it cannot count. Change it with edit, joining its commands with &&.`,
    plan: "[Taskkeel] Plan mode is on: read, draft the todo list and write notes, but change nothing else.",
    build: "[Taskkeel] Build mode is on: you may make changes again.",
    contextFilling: (percent: number, emptyNotes: readonly string[]): string =>
      `[Taskkeel] The context is at ${percent}% of where it gets compacted. Save your findings with task_note` +
      `${emptyNotes.length > 0 ? ` (still empty: ${list(emptyNotes)})` : ""} and bring this step to a clean stop. ` +
      "The task carries on afterwards.",
    stillInProgress: (todo: string): string =>
      `[Taskkeel reminder] Still in progress: ${todo}. Continue, or advance if it is done. If you are waiting for the user, stop.`,
    stepsRemain: (todo: string): string =>
      `[Taskkeel reminder] The task is not finished. Next: ${todo}. Continue. If you are waiting for the user, stop.`,
    suggestTask: "[Taskkeel] Several files are edited and no task is open. If more steps remain, call task_list start.",
    recentWork: (time: string, howToRead: string, older: readonly string[]): string =>
      `[Taskkeel] Work was last done here at ${time}. If the user refers to it: ${howToRead}` +
      `${older.length > 0 ? ` (earlier: ${list(older)})` : ""}.`,
    rulesForSubagent: "[Taskkeel] The user's rules for this work:",
  },
};
