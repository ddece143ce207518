const en = {
  badPayload: (reason: string): string => `A hook got a payload that cannot be read. ${reason}`,
  notJson: "It is not valid JSON.",
  unknownEvent: (name: string): string => `Unknown event "${name}".`,
  transcriptUnreadable: (reason: string): string =>
    `The host's transcript cannot be read, so tokens go uncounted. ${reason}`,
  mustBeList: (name: string): string => `${name} must be a list.`,
  syntaxError: (kind: string, line: number): string => `${kind} on line ${line}.`,
  serverNameTaken: (file: string): string =>
    `${file} already has a remote server called taskkeel. Rename or remove it, and run init again.`,
  inlineTable: (file: string, table: string): string =>
    `${file} has ${table} as an inline table, which cannot be added to. Write it with [${table}] headers, and run init again.`,
};

const zh: typeof en = {
  badPayload: (reason) => `钩子收到了无法读取的数据。${reason}`,
  notJson: "它不是合法的 JSON。",
  unknownEvent: (name) => `未知事件 "${name}"。`,
  transcriptUnreadable: (reason) => `无法读取宿主的对话记录，token 用量未被统计。${reason}`,
  mustBeList: (name) => `${name} 必须是列表。`,
  syntaxError: (kind, line) => `第 ${line} 行有语法错误（${kind}）。`,
  serverNameTaken: (file) => `${file} 中已有名为 taskkeel 的远程服务。请将其改名或删除，再重新运行 init。`,
  inlineTable: (file, table) =>
    `${file} 中的 ${table} 是内联表，无法添加内容。请改用 [${table}] 表头的写法，再重新运行 init。`,
};

export const hostsMessages = { en, zh };
