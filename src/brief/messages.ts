import { chineseList, englishList } from "../messages/language.js";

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
    git: (branch: string | undefined, isClean: boolean): string =>
      `Git now: ${branch ? `on ${branch}` : "on no branch"}${isClean ? ", with nothing uncommitted" : ""}.`,
    unpushed: (count: number): string => `Commits not pushed: ${count}`,
    underWay: (operation: string): string => `A git ${operation} has been begun and not finished.`,
    conflicted: (files: string): string => `In conflict: ${files}`,
    uncommitted: (files: string): string => `Uncommitted: ${files}`,
    deleted: (files: string): string => `Deleted, uncommitted: ${files}`,
    files: (files: string): string => `Files edited: ${files}`,
    otherFiles: (files: string): string => `Other files edited: ${files}`,
    andMore: (files: string, count: number): string => `${files} and ${count} more`,
    lastCalls: (calls: string): string => `The agent's last calls: ${calls}`,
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
  carryOn: {
    lastWork: (
      branch: string | undefined,
      time: string,
      agent: string | undefined,
      ending: string,
      isOlder: boolean,
    ): string =>
      `${isOlder ? "Earlier" : "The last"} work ${branch ? `on ${branch}` : "here"} was at ${time}${agent ? ` in ${agent}` : ""}, and ${ending}.`,
    ending: {
      replied: "the agent spoke last",
      midTurn: "stopped in the middle of a turn",
      interrupted: "the user interrupted it",
      failed: (error: string): string => `ended in an error (${error})`,
    },
    otherCount: (count: number): string => `Other recent sessions here: ${count}.`,
    request: (text: string): string => `A recent request: "${text}"`,
    lastWords: (text: string): string => `The agent's last words: "${text}"`,
    task: (title: string, progress: string, slug: string): string => `Open task: ${title} [${progress}] (${slug}).`,
    onlyIfMeant: (howToRead: string): string =>
      `This is not a request. If the user means it and no brief follows: ${howToRead}.`,
    others: (sessions: string): string =>
      `The user may mean another session, so say which you are continuing. task_archive read gives each: ${sessions}`,
  },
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
    git: (branch, isClean) =>
      `Git 现状: ${branch ? `在分支 ${branch} 上` : "不在任何分支上"}${isClean ? "，没有未提交的改动" : ""}。`,
    unpushed: (count) => `未推送的提交: ${count} 个`,
    underWay: (operation) => `git ${operation} 已开始，尚未完成。`,
    conflicted: (files) => `有冲突: ${files}`,
    uncommitted: (files) => `未提交: ${files}`,
    deleted: (files) => `已删除，未提交: ${files}`,
    files: (files) => `改过的文件: ${files}`,
    otherFiles: (files) => `其他改过的文件: ${files}`,
    andMore: (files, count) => `${files}，另有 ${count} 个`,
    lastCalls: (calls) => `代理最后的调用: ${calls}`,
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
  carryOn: {
    lastWork: (branch, time, agent, ending, isOlder) =>
      `${branch ? `分支 ${branch} 上` : "这里"}${isOlder ? "较早的" : "最近"}一次工作在 ${time}${agent ? `（${agent}）` : ""}，${ending}。`,
    ending: {
      replied: "最后是代理的发言",
      midTurn: "在一轮中途停止",
      interrupted: "被用户打断",
      failed: (error) => `因错误而结束（${error}）`,
    },
    otherCount: (count) => `这里近期还有 ${count} 个会话。`,
    request: (text) => `近期的请求: “${text}”`,
    lastWords: (text) => `代理最后说: “${text}”`,
    task: (title, progress, slug) => `未结束的任务: ${title} [${progress}]（${slug}）。`,
    onlyIfMeant: (howToRead) => `这不是请求。如果用户指的是它而随后没有简报，请${howToRead}。`,
    others: (sessions) =>
      `用户也可能指另一个会话，请说明你接着做的是哪个。它们都可用 task_archive read 读取: ${sessions}`,
  },
  rulesForSubagent: "[Taskkeel] 用户对这项工作的规则:",
};

export const briefMessages = { en, zh };
