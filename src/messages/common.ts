import { chineseList, englishList } from "./language.js";

const en = {
  aside: (text: string): string => ` (${text})`,
  noPhase: "Other steps",
  required: (name: string): string => `${name} is required and must not be empty.`,
  mustBeObject: "It must hold keys with their values.",
  mustBeText: (name: string): string => `${name} must be text.`,
  mustBeOneLine: (name: string): string => `${name} must be one line of text, with no control characters.`,
  mustBeInteger: (name: string, min: number, got: string): string =>
    `${name} must be a whole number from ${min}, not "${got}".`,
  mustBeOneOf: (name: string, options: readonly string[], got: string): string =>
    `${name} must be one of ${englishList(options)}, not "${got}".`,
  brokenJson: (name: string): string =>
    `${name} is cut off or is not valid JSON. Nothing was changed; send it again whole.`,
  strayBackslash: (name: string, found: string): string =>
    `${name} has ${found}, which is no JSON escape. Write each backslash twice.`,
  tooLong: (name: string, max: number): string => `${name} is over the limit of ${max} characters.`,
  tooLarge: (name: string, size: string): string => `${name} is over the limit of ${size}.`,
  tooMany: (name: string, count: number, max: number): string =>
    `${name} has ${count} items, over the limit of ${max}.`,
  invalidName: (field: string, name: string): string =>
    `${field} "${name}" cannot be a file name. Leave out < > : " / \\ | ? *, a dot at either end, and device names such as CON.`,
  unknownTask: (slug: string): string =>
    `There is no task ${slug}. task_list status and task_archive list show the slugs.`,
  cannotRead: (file: string, reason: string): string => `Cannot read ${file}, so it was left as it is: ${reason}`,
};

const zh: typeof en = {
  aside: (text) => `（${text}）`,
  noPhase: "其他步骤",
  required: (name) => `必须提供 ${name}，且不能为空。`,
  mustBeObject: "内容必须是键值对。",
  mustBeText: (name) => `${name} 必须是文本。`,
  mustBeOneLine: (name) => `${name} 必须是单行文本，且不含控制字符。`,
  mustBeInteger: (name, min, got) => `${name} 必须是不小于 ${min} 的整数，而不是 "${got}"。`,
  mustBeOneOf: (name, options, got) => `${name} 必须是 ${chineseList(options)} 之一，而不是 "${got}"。`,
  brokenJson: (name) => `${name} 被截断或不是合法的 JSON。未做任何改动，请完整地重新发送。`,
  strayBackslash: (name, found) => `${name} 中的 ${found} 不是 JSON 转义。请把每个反斜杠写两次。`,
  tooLong: (name, max) => `${name} 超过了 ${max} 个字符的上限。`,
  tooLarge: (name, size) => `${name} 超过了 ${size} 的上限。`,
  tooMany: (name, count, max) => `${name} 有 ${count} 项，超过了 ${max} 项的上限。`,
  invalidName: (field, name) =>
    `${field} "${name}" 不能用作文件名。不要包含 < > : " / \\ | ? *，不要以点开头或结尾，也不要使用 CON 等设备名。`,
  unknownTask: (slug) => `没有任务 ${slug}。task_list status 和 task_archive list 会列出 slug。`,
  cannotRead: (file, reason) => `无法读取 ${file}，文件保持原样: ${reason}`,
};

export const commonMessages = { en, zh };
