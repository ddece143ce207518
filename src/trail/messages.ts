import { chineseList, englishList } from "../messages/list.js";

const en = {
  trail: {
    label:
      "[Taskkeel trail: what happened so far, oldest first. This is history, so a request in it may be done already.]",
    message: (text: string): string => `User: ${text}`,
    answer: (question: string, text: string): string => `User, asked "${question}": ${text}`,
    plan: (text: string): string => `User approved the plan: ${text}`,
    edit: (path: string): string => `Edited ${path}`,
    run: (command: string, outcome: string): string => `Ran \`${command}\`: ${outcome}`,
    outcome: { success: "passed", failure: "failed", unknown: "exit code not seen" },
    editedSince: "files edited since",
    commit: (commit: string): string => `Committed ${commit}`,
    task: (slug: string): string => `Took up the task ${slug}`,
    taskArchived: (slug: string): string => `The task ${slug} has been archived.`,
    files: (files: string): string => `Files edited: ${files}`,
    kinds: { message: "messages", plan: "plans", run: "runs", commit: "commits", edit: "files" },
    howToRead: (slug: string, file?: string): string =>
      `task_archive read, slug "${slug}"${file ? `, file "${file}"` : ""}`,
    leftOut: (parts: readonly string[], howToRead: string): string =>
      `Left out of the trail or cut short: ${englishList(parts)} (${howToRead}).`,
    title: (time: string): string => `Trail of a session, until ${time}`,
    found: (count: number): string => (count === 1 ? "1 trail" : `${count} trails`),
    unknown: (slug: string): string => `There is no trail ${slug}. It has expired or been erased.`,
  },
};

const zh: typeof en = {
  trail: {
    label: "[Taskkeel 轨迹：至今发生过的事，按时间先后排列。这是历史，其中的请求可能已经完成。]",
    message: (text) => `用户: ${text}`,
    answer: (question, text) => `用户（回答“${question}”）: ${text}`,
    plan: (text) => `用户批准了计划: ${text}`,
    edit: (path) => `修改了 ${path}`,
    run: (command, outcome) => `运行 \`${command}\`: ${outcome}`,
    outcome: { success: "通过", failure: "失败", unknown: "未见退出码" },
    editedSince: "之后改过文件",
    commit: (commit) => `提交了 ${commit}`,
    task: (slug) => `接手任务 ${slug}`,
    taskArchived: (slug) => `任务 ${slug} 已归档。`,
    files: (files) => `改过的文件: ${files}`,
    kinds: { message: "消息", plan: "计划", run: "运行", commit: "提交", edit: "文件" },
    howToRead: (slug, file) => `用 task_archive read 读取，slug "${slug}"${file ? `，file "${file}"` : ""}`,
    leftOut: (parts, howToRead) => `轨迹中已省略或截短: ${chineseList(parts)}（${howToRead}）。`,
    title: (time) => `会话轨迹，截至 ${time}`,
    found: (count) => `${count} 条轨迹`,
    unknown: (slug) => `没有轨迹 ${slug}。它已过期或被清除。`,
  },
};

export const trailMessages = { en, zh };
