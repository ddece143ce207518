import { chineseList, englishList } from "../messages/list.js";

const daysAgo = (days: number): string => (days < 1 ? "today" : days === 1 ? "1 day ago" : `${days} days ago`);
const daysAgoInChinese = (days: number): string => (days < 1 ? "今天" : `${days} 天前`);

const en = {
  workToPickUp: (title: string, progress: string): string =>
    `Taskkeel: "${title}" [${progress}] is open. Ask to resume it.`,
  brief: {
    label: "[Taskkeel brief: saved state of a task, not a new request]",
    task: (title: string, slug: string, progress: string, mode: string): string =>
      `Task: ${title} [${progress}] (${slug}). Mode: ${mode}.`,
    current: (todo: string): string => `Current step: ${todo}`,
    rules: "The user's rules:",
    next: (todo: string): string => `Next step: ${todo}`,
    partOf: (todo: string): string => `Part of: ${todo}`,
    detailCut: (slug: string): string => `The rest of this step: task_archive read, slug "${slug}".`,
    phase: (name: string, progress: string): string => `Phase: ${name} [${progress}]`,
    otherPhases: "Other phases:",
    planFile: (path: string): string => `Plan file: ${path}`,
    cwd: (cwd: string): string => `Working directory: ${cwd}`,
    open: "Still to do:",
    finished: "Finished:",
    note: (name: string): string => `Newest in the ${name} file:`,
    age: (age: number, idle: number): string => `Started ${daysAgo(age)}, and last touched ${daysAgo(idle)}.`,
    otherCheckout: (checkout: string): string => `It was last worked on in ${checkout}, not here.`,
    branchChanged: (before: string, now: string): string =>
      `The branch has changed since it was last touched, from ${before} to ${now}. Check that the finished steps are in this code.`,
    cut: (slug: string): string => `Cut off here. Read the rest, rules included: task_archive read, slug "${slug}".`,
    leftOut: (parts: readonly string[]): string => `Left out or cut short: ${parts.join("; ")}.`,
    todosLeftOut: (count: number, slug: string): string => `todos: ${count} (task_archive read, slug "${slug}")`,
    entriesLeftOut: (notes: readonly string[]): string => `entries: ${englishList(notes)} (task_note with no text)`,
  },
  openTasks: "Open Taskkeel tasks:",
  archivedWhenIdle: (slug: string): string =>
    `[Taskkeel] Your task ${slug} was archived as left unfinished. To go on with it, call task_list resume with that workspace_slug.`,
  resumeOne: "If the user's request is about one of these, call task_list resume with its workspace_slug.",
  recentWork: (time: string, howToRead: string, older: readonly string[]): string =>
    `[Taskkeel] Work was last done here at ${time}. If the user refers to it: ${howToRead}` +
    `${older.length > 0 ? ` (earlier: ${englishList(older)})` : ""}.`,
  rulesForSubagent: "[Taskkeel] The user's rules for this work:",
};

const zh: typeof en = {
  workToPickUp: (title, progress) => `Taskkeel: “${title}” [${progress}] 还没有完成。可以让代理接手它。`,
  brief: {
    label: "[Taskkeel 简报：这是已保存的任务状态，不是新的请求]",
    task: (title, slug, progress, mode) => `任务: ${title} [${progress}]（${slug}）。模式: ${mode}。`,
    current: (todo) => `当前步骤: ${todo}`,
    rules: "用户的规则:",
    next: (todo) => `下一步: ${todo}`,
    partOf: (todo) => `属于: ${todo}`,
    detailCut: (slug) => `这一步的其余内容请用 task_archive read 读取，slug "${slug}"。`,
    phase: (name, progress) => `阶段: ${name} [${progress}]`,
    otherPhases: "其他阶段:",
    planFile: (path) => `计划文件: ${path}`,
    cwd: (cwd) => `工作目录: ${cwd}`,
    open: "尚未完成:",
    finished: "已结束:",
    note: (name) => `${name} 文件的最新内容:`,
    age: (age, idle) => `${daysAgoInChinese(age)}开始，最近一次处理是在${daysAgoInChinese(idle)}。`,
    otherCheckout: (checkout) => `该任务上次是在${checkout}中处理的，而不是这里。`,
    branchChanged: (before, now) =>
      `自上次处理以来，分支已从 ${before} 变为 ${now}。请确认已完成的步骤仍在当前代码中。`,
    cut: (slug) => `以下已截断。其余内容（含规则）请用 task_archive read 读取，slug "${slug}"。`,
    leftOut: (parts) => `已省略或截短: ${parts.join("；")}。`,
    todosLeftOut: (count, slug) => `待办 ${count} 项（用 task_archive read 读取，slug "${slug}"）`,
    entriesLeftOut: (notes) => `笔记条目 ${chineseList(notes)}（用不带 text 的 task_note 读取）`,
  },
  openTasks: "未结束的 Taskkeel 任务:",
  archivedWhenIdle: (slug) =>
    `[Taskkeel] 你的任务 ${slug} 未完成即被归档。如需继续，请用该 workspace_slug 调用 task_list resume。`,
  resumeOne: "如果用户的请求与其中某个任务有关，请调用 task_list resume 并传入它的 workspace_slug。",
  recentWork: (time, howToRead, older) =>
    `[Taskkeel] 这里最近一次工作在 ${time}。如果用户提到它，${howToRead}${older.length > 0 ? `（更早的: ${chineseList(older)}）` : ""}。`,
  rulesForSubagent: "[Taskkeel] 用户对这项工作的规则:",
};

export const briefMessages = { en, zh };
