import { chineseList as list } from "./list.js";
import type { notices as en } from "./notices-en.js";

export const notices: typeof en = {
  change: {
    added: (todo) => `新增 ${todo}`,
    dropped: (todo) => `移除 ${todo}`,
    edited: (todo) => `修改 ${todo}`,
    reworded: (todo, was) => `修改 ${todo}（原为: ${was}）`,
    moved: (todo, from, to) => `${todo}: ${from} → ${to}`,
    reopened: (todo, from, to) => `重新打开 ${todo}: ${from} → ${to}`,
    rule_added: (rule) => `新增规则: ${rule}`,
    rule_removed: (rule) => `删除规则: ${rule}`,
    retitled: (title) => `标题改为: ${title}`,
    reordered: (order) => `待办顺序改为 ${order}`,
    before: (id) => `在 ${id} 之前`,
    cleared: (field) => `已去掉 ${field}`,
  },

  notices: {
    changed: (changes) => `[Taskkeel] 期间发生并已保留的改动: ${changes}`,
    rolledBack: (checkpoint, changes) =>
      `[Taskkeel] 任务已在期间回滚到 ${checkpoint}，请从那里继续${changes ? `: ${changes}` : "。"}`,
    kept: (changes) =>
      `[Taskkeel] 你的列表缺少别人所做的改动，这些改动已保留: ${changes}。请采纳。如果用户要撤销其中某项，请用 task_list edit。`,
    moreChanges: (count) => `另有 ${count} 项，见 task_list status`,
    stillBlocked: (todo) => `没有完成: 别人已把 ${todo} 标为受阻。如果问题已解决，请用 edit 修改它的状态。`,
    unseenWork: (todos) => `没有归档: 别人新增或重开了 ${todos.join("；")}。请先完成，或用 edit 取消。`,
    noteNotReplaced: (file) => `${file} 在你读过之后被别人修改了，因此你的文字是追加的。要替换这份笔记，请先读取它。`,
    beingRun: "`taskkeel run` 正在执行这个任务，每一步都由它记录。如果你是它启动的，请只做你那一步，做完就停下。",
    noteChanged: (note) => `${note} 文件被修改`,
    archived: (slug) => `[Taskkeel] 你的任务已在期间归档为 ${slug}。`,
    advanced: (id, verified) => `[Taskkeel] #${id} 已完成${verified ? "，检查已通过" : ""}。`,
    checkNotCounted: (id, command) => `[Taskkeel] 这次运行不能算作 #${id} 的检查。要让它生效，请单独运行: ${command}`,
    checkHidesFailure: (id) =>
      `[Taskkeel] #${id} 的检查掩盖了自己的退出码，因此无法生效。请用 edit 修改它，把命令用 && 连接。`,
    plan: "[Taskkeel] 当前为 Plan 模式：可以阅读、起草待办列表和写笔记，不要改动其他任何内容。",
    build: "[Taskkeel] 当前为 Build 模式：可以继续改动了。",
    contextFilling: (percent, emptyNotes) =>
      `[Taskkeel] 上下文已达压缩点的 ${percent}%。请用 task_note 保存你的发现` +
      `${emptyNotes.length > 0 ? `（仍为空: ${list(emptyNotes)}）` : ""}，并把当前步骤做到一个干净的停顿点。压缩后任务会继续。`,
    stillInProgress: (todo) =>
      `[Taskkeel 提醒] 仍在进行中: ${todo}。请继续；如已完成请调用 advance。如果你在等用户答复，就此停下即可。`,
    stepsRemain: (todo) =>
      `[Taskkeel 提醒] 任务还没有完成。下一步: ${todo}。请继续。如果你在等用户答复，就此停下即可。`,
    suggestTask: "[Taskkeel] 已改动多个文件，但还没有任务。如果还有后续步骤，请调用 task_list start。",
    recentWork: (time, howToRead, older) =>
      `[Taskkeel] 这里最近一次工作在 ${time}。如果用户提到它，${howToRead}${older.length > 0 ? `（更早的: ${list(older)}）` : ""}。`,
    rulesForSubagent: "[Taskkeel] 用户对这项工作的规则:",
  },
};
