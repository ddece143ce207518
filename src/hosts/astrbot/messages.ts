import type { Language } from "../../messages/language.js";

const en = {
  needsDir: "Name AstrBot's data folder, as in: taskkeel init astrbot --dir ~/.astrbot/data",
  notDataFolder: (folder: string): string =>
    `${folder} is not AstrBot's data folder: it has no cmd_config.json. AstrBot writes that when it first runs.`,
  installed: "Restart AstrBot, then send /taskkeel in a chat. Its log says where tasks are kept.",
  clashes: (folder: string): string => `${folder} is irmia_task_scaffold, which has the same tools and routes.`,
  removeOld: "Move that folder out of plugins. Its tasks are kept elsewhere, and Taskkeel finds them.",
  usage: [
    "/taskkeel shows this chat's tasks.",
    "/taskkeel cancel or /taskkeel archive ends your task. Add a task's name to choose another.",
    "For admins: /taskkeel plan and /taskkeel build switch the mode. Add all for every chat.",
  ].join("\n"),
  nameOne: (action: string): string => `Name the task, as in: /taskkeel ${action} <name>`,
  notYours: (task: string): string => `${task} is not your task. Only its owner or an admin can end it.`,
  archived: (task: string): string => `${task} is archived as it stood. Ask me to resume it at any time.`,
  cancelled: (task: string): string => `${task} is cancelled, and kept in the archive.`,
  stranded: (count: number, shared: boolean): string =>
    `Open tasks from ${shared ? "when this chat was kept apart" : "outside any chat"}: ${count}. ` +
    `${shared ? "" : "The dashboard shows them under All chats. "}Their owner or an admin can move one to a chat by sending /taskkeel adopt there.`,
  namedInPrivate: "To see their names, send /taskkeel in a private chat.",
  strandedForModel:
    "[Taskkeel] An open task is kept outside this chat. If the user asks about it, tell them to send /taskkeel adopt.",
  nothingToAdopt: "No task is waiting to be moved here.",
  mayNotAdopt: "Only a task's owner or an admin can move it here.",
  adopted: (task: string): string => `${task} has been moved here. Ask me to go on with it.`,
  movedTo: (scope: string): string => `task moved to ${scope || "the tasks that all chats share"}`,
  irmiaCopied: (folder: string): string =>
    `irmia's tasks, archive and templates have been copied from ${folder}, which is no longer used. The dashboard shows them.`,
  irmiaNotCopied: (folder: string, cause: string): string => `irmia's data in ${folder} could not be copied: ${cause}`,
  irmiaNotInUse: (folder: string): string =>
    `irmia's data in ${folder} is not in use. To use it, name that folder in the data_root setting.`,
  irmiaStillInstalled:
    "irmia_task_scaffold is still installed, and has the same tools. Uninstall it on the plugins page, and then reload Taskkeel. Its tasks are kept.",
  adminsOnly: "Only an admin can switch the mode.",
  mode: (mode: string): string => `Mode: ${mode}`,
  noTask: "No task is open.",
  switched: (mode: string, everywhere: boolean): string => `${everywhere ? "Every" : "This"} chat is in ${mode} mode.`,
  serving: (root: string, shared: boolean): string =>
    `Tasks are kept in ${root}, ${shared ? "shared by all chats" : "apart for each chat"}.`,
};

const zh: typeof en = {
  needsDir: "请指定 AstrBot 的 data 文件夹，例如: taskkeel init astrbot --dir ~/.astrbot/data",
  notDataFolder: (folder) =>
    `${folder} 不是 AstrBot 的 data 文件夹：其中没有 cmd_config.json。AstrBot 首次运行时会生成它。`,
  installed: "请重启 AstrBot，然后在聊天中发送 /taskkeel。任务的保存位置见 AstrBot 的日志。",
  clashes: (folder) => `${folder} 是 irmia_task_scaffold，它的工具和路由与 Taskkeel 同名。`,
  removeOld: "请把该文件夹移出 plugins。它的任务保存在别处，Taskkeel 会自动找到。",
  usage: [
    "/taskkeel 查看本会话的任务。",
    "/taskkeel cancel（取消）或 /taskkeel archive（归档）结束你的任务，后面可加任务名称。",
    "管理员可用 /taskkeel plan 和 /taskkeel build 切换模式，加上 all 则对所有会话生效。",
  ].join("\n"),
  nameOne: (action) => `请指定任务，例如: /taskkeel ${action} <名称>`,
  notYours: (task) => `${task} 不是你的任务，只有其所有者或管理员可以结束它。`,
  archived: (task) => `${task} 已按现状归档，随时可以让我继续。`,
  cancelled: (task) => `${task} 已取消，并保留在归档中。`,
  stranded: (count, shared) =>
    `另有 ${count} 个未结束的任务${shared ? "是本会话单独保存时留下的" : "不属于任何会话，见仪表盘的“所有会话”"}。` +
    "其所有者或管理员在某个会话中发送 /taskkeel adopt，即可把任务移过去。",
  namedInPrivate: "在私聊中发送 /taskkeel 可查看它们的名称。",
  strandedForModel: "[Taskkeel] 有未结束的任务保存在本会话之外。如果用户问起，请让其发送 /taskkeel adopt。",
  nothingToAdopt: "没有可以移过来的任务。",
  mayNotAdopt: "只有任务的所有者或管理员可以把它移过来。",
  adopted: (task) => `${task} 已移到这里，可以让我继续了。`,
  movedTo: (scope) => `任务已移至${scope ? ` ${scope}` : "所有会话共用的任务"}`,
  irmiaCopied: (folder) => `已从 ${folder} 复制 irmia 的任务、归档和模板，此后不再使用该目录。可在仪表盘查看。`,
  irmiaNotCopied: (folder, cause) => `无法复制 ${folder} 中的 irmia 数据: ${cause}`,
  irmiaNotInUse: (folder) => `${folder} 中的 irmia 数据未被使用。如需使用，请把 data_root 设为该目录。`,
  irmiaStillInstalled:
    "irmia_task_scaffold 仍未卸载，它的工具与 Taskkeel 同名。请在插件页卸载它，再重载 Taskkeel。它的任务不会丢失。",
  adminsOnly: "只有管理员可以切换模式。",
  mode: (mode) => `模式: ${mode}`,
  noTask: "没有未结束的任务。",
  switched: (mode, everywhere) => `${everywhere ? "所有会话" : "本会话"}已切换到 ${mode} 模式。`,
  serving: (root, shared) => `任务保存在 ${root}，${shared ? "所有会话共用" : "各会话相互隔离"}。`,
};

export type AstrBotMessages = typeof en;
export const ASTRBOT_MESSAGES: Record<Language, AstrBotMessages> = { en, zh };
