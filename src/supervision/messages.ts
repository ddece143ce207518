import { chineseList, englishList } from "../messages/language.js";

const en = {
  changedMeanwhile: (changes: string): string => `[Taskkeel] Changed meanwhile, and kept: ${changes}`,
  rolledBackMeanwhile: (checkpoint: string, changes: string): string =>
    `[Taskkeel] The task was rolled back to ${checkpoint} meanwhile. Go on from there${changes ? `: ${changes}` : "."}`,
  changesKept: (changes: string): string =>
    `[Taskkeel] Your list lacks changes by others, which are kept: ${changes}. Take them in. If the user wants one undone, use task_list edit.`,
  moreChanges: (count: number): string => `and ${count} more, which task_list status shows`,
  beingRun:
    "`taskkeel run` is working through this task, and records each step itself. If it started you, do only your step, and then stop.",
  noteChanged: (note: string): string => `the ${note} file was edited`,
  archivedMeanwhile: (slug: string): string => `[Taskkeel] Your task was archived meanwhile, as ${slug}.`,
  contextFilling: (percent: number, emptyNotes: readonly string[]): string =>
    `[Taskkeel] The context is at ${percent}% of where it gets compacted. Save your findings with task_note` +
    `${emptyNotes.length > 0 ? ` (still empty: ${englishList(emptyNotes)})` : ""} and bring this step to a clean stop. ` +
    "The task carries on afterwards.",
  stillInProgress: (todo: string): string =>
    `[Taskkeel reminder] Still in progress: ${todo}. Continue, or advance if it is done. If you are waiting for the user, stop.`,
  stepsRemain: (todo: string): string =>
    `[Taskkeel reminder] The task is not finished. Next: ${todo}. Continue. If you are waiting for the user, stop.`,
  suggestTask: "[Taskkeel] Several files are edited and no task is open. If more steps remain, call task_list start.",
};

const zh: typeof en = {
  changedMeanwhile: (changes) => `[Taskkeel] 期间发生并已保留的改动: ${changes}`,
  rolledBackMeanwhile: (checkpoint, changes) =>
    `[Taskkeel] 任务已在期间回滚到 ${checkpoint}，请从那里继续${changes ? `: ${changes}` : "。"}`,
  changesKept: (changes) =>
    `[Taskkeel] 你的列表缺少别人所做的改动，这些改动已保留: ${changes}。请采纳。如果用户要撤销其中某项，请用 task_list edit。`,
  moreChanges: (count) => `另有 ${count} 项，见 task_list status`,
  beingRun: "`taskkeel run` 正在执行这个任务，每一步都由它记录。如果你是它启动的，请只做你那一步，做完就停下。",
  noteChanged: (note) => `${note} 文件被修改`,
  archivedMeanwhile: (slug) => `[Taskkeel] 你的任务已在期间归档为 ${slug}。`,
  contextFilling: (percent, emptyNotes) =>
    `[Taskkeel] 上下文已达压缩点的 ${percent}%。请用 task_note 保存你的发现` +
    `${emptyNotes.length > 0 ? `（仍为空: ${chineseList(emptyNotes)}）` : ""}，并把当前步骤做到一个干净的停顿点。压缩后任务会继续。`,
  stillInProgress: (todo) =>
    `[Taskkeel 提醒] 仍在进行中: ${todo}。请继续；如已完成请调用 advance。如果你在等用户答复，就此停下即可。`,
  stepsRemain: (todo) => `[Taskkeel 提醒] 任务还没有完成。下一步: ${todo}。请继续。如果你在等用户答复，就此停下即可。`,
  suggestTask: "[Taskkeel] 已改动多个文件，但还没有任务。如果还有后续步骤，请调用 task_list start。",
};

export const supervisionMessages = { en, zh };
