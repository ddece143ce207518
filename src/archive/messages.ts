import { chineseList, englishList } from "../messages/language.js";

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

const en = {
  slugIsForRead: "list and search cover every task, and take no slug. To look at one task, use read.",
  speakers: { user: "User", agent: "Agent", tool: "Tool" },
  countFound: (tasks: number, passages = 0): string =>
    counted(tasks, "task") + (passages > 0 ? `, ${counted(passages, "passage")}` : ""),
  partialMatches: "Some of the words were left out to find these.",
  leftUnfinished: "left unfinished",
  nextPage: (offset: number): string => `[More from offset ${offset}]`,
  mustBeTime: (name: string): string => `${name} must be a time such as 2026-03-14T12:00:00Z.`,
  unknownFile: (slug: string, file: string, files: readonly string[]): string =>
    `Task ${slug} has no file ${file}. Files: ${englishList(files)}.`,
  archiveDamaged: (file: string): string => `${file} cannot be read`,
};

const zh: typeof en = {
  slugIsForRead: "list 和 search 针对所有任务，不接受 slug。要查看某个任务，请用 read。",
  speakers: { user: "用户", agent: "智能体", tool: "工具" },
  countFound: (tasks, passages = 0) => `共 ${tasks} 个任务${passages > 0 ? `, ${passages} 个会话片段` : ""}`,
  partialMatches: "以下结果是略去部分词后找到的。",
  leftUnfinished: "未完成即归档",
  nextPage: (offset) => `[后续内容从 offset ${offset} 开始]`,
  mustBeTime: (name) => `${name} 必须是时间，例如 2026-03-14T12:00:00Z。`,
  unknownFile: (slug, file, files) => `任务 ${slug} 没有文件 ${file}。现有文件: ${chineseList(files)}。`,
  archiveDamaged: (file) => `无法读取 ${file}`,
};

export const archiveMessages = { en, zh };
