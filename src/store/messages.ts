const en = {
  bindingLost: (file: string): string => `${file} cannot be read, so that session has to resume its task.`,
  notAFile: "It is not a regular file.",
  stateMissing: (file: string): string =>
    `${file} is missing, though its folder holds other files. Restore it, or move the folder away.`,
  newerFormat: (found: number, known: number): string =>
    `It has format ${found}, and this Taskkeel knows up to ${known}. Upgrade Taskkeel.`,
  leavesFolder: (path: string): string => `${path} is a link or leads out of the workspace, and is not followed.`,
  lockIsHeld: "Another process is holding it. If you have suspended an agent or a taskkeel command, resume or end it.",
  cannotLock: (file: string, reason: string): string =>
    `Nothing was changed: cannot lock ${file}, which can be deleted while no agent is running. ${reason}`,
  notAFolder: "It is a file, and not a folder.",
  storageFailed: (root: string, reason: string): string => `Nothing was changed: cannot use ${root}. ${reason}`,
  unconfirmed: (root: string, reason: string): string =>
    `Storage failed while a change in ${root} was being saved. Read the task to see whether it was. ${reason}`,
  badDatabaseUrl:
    "The database URL must look like postgres://user:password@host:5432/database. Percent-encode any / ? # or @ in a value.",
  databaseNotUtf8: "The database must have the encoding UTF8.",
  tooBusy: "Too many calls are waiting for this scope.",
};

const zh: typeof en = {
  bindingLost: (file) => `无法读取 ${file}，该会话需要重新 resume 它的任务。`,
  notAFile: "它不是普通文件。",
  stateMissing: (file) => `缺少 ${file}，但所在文件夹里还有其他文件。请恢复它，或把该文件夹移走。`,
  newerFormat: (found, known) => `它的格式版本是 ${found}，而此 Taskkeel 最高支持 ${known}。请升级 Taskkeel。`,
  leavesFolder: (path) => `${path} 是链接或指向工作区之外，不予访问。`,
  lockIsHeld: "另一个进程正持有该锁。如果你挂起了某个 agent 或 taskkeel 命令，请恢复或结束它。",
  cannotLock: (file, reason) => `未做任何改动: 无法锁定 ${file}（没有智能体运行时可以删除它）。${reason}`,
  notAFolder: "它是文件，不是目录。",
  storageFailed: (root, reason) => `未做任何改动: 无法使用 ${root}。${reason}`,
  unconfirmed: (root, reason) => `保存 ${root} 中的改动时存储出错。请读取任务，确认改动是否生效。${reason}`,
  badDatabaseUrl: "数据库 URL 的格式应为 postgres://user:password@host:5432/database。值中的 / ? # @ 须做百分号编码。",
  databaseNotUtf8: "数据库的编码必须是 UTF8。",
  tooBusy: "等待此 scope 的调用过多。",
};

export const storeMessages = { en, zh };
