const en = {
  rootOutside: (root: string): string =>
    `${root} is a link that leads out of the project. To use that folder, set TASKKEEL_ROOT.`,
  projectGone: (project: string): string =>
    `${project} has been moved or deleted. Restart the agent in the project's new place.`,
  dataRootOutside: (project: string): string =>
    `data_root must stay inside the project ${project}. To keep tasks elsewhere, set TASKKEEL_ROOT.`,
  unknownConfigKey: (file: string, key: string): string => `${file}: unknown key ${key} is ignored.`,
  root: {
    justMoved: "The tasks have just been moved to another folder. Try again.",
    onlyLinks: (root: string): string =>
      `${root} holds no tasks, only links to those in a git repository's .git folder, and they cannot be found there. A copy of .taskkeel saves only the links: the backup is \`taskkeel export <folder>\`, and \`taskkeel import <folder>\` restores it.`,
    repairOrDelete: "If the repository was moved, run `git worktree repair` in it. To start afresh, delete the links.",
    notTakenUp: (root: string): string =>
      `Tasks, templates or a data_root in ${root} came with the repository, and are not in use. Read them, and to take them up run: taskkeel import ${root}`,
    templateNotTakenUp: (file: string, root: string): string =>
      `${file} came with the repository. The user can read it, and take it up with: taskkeel import ${root}`,
    templatesTakenUp: (count: number): string => `Templates taken up: ${count}.`,
    dataRootTakenUp: (folder: string): string => `The tasks are now kept in ${folder}, as the config says.`,
    tracksState: (folder: string): string =>
      `Git tracks a state folder in ${folder}, so it would stage your trail there. Untrack that with git rm -r --cached, or take data_root out of the config.`,
  },
};

const zh: typeof en = {
  rootOutside: (root) => `${root} 是指向项目之外的链接。要使用该文件夹，请设置 TASKKEEL_ROOT。`,
  projectGone: (project) => `${project} 已被移动或删除。请在项目的新位置重启 agent。`,
  dataRootOutside: (project) => `data_root 必须位于项目 ${project} 之内。如需把任务放在别处，请设置 TASKKEEL_ROOT。`,
  unknownConfigKey: (file, key) => `${file}: 未知的键 ${key} 已被忽略。`,
  root: {
    justMoved: "任务刚被移到另一个文件夹，请重试。",
    onlyLinks: (root) =>
      `${root} 中没有任务，只有指向某个 git 仓库 .git 文件夹的链接，而那里找不到这些任务。复制 .taskkeel 只会保存链接：请用 \`taskkeel export <文件夹>\` 备份，用 \`taskkeel import <文件夹>\` 恢复。`,
    repairOrDelete: "如果仓库被移动过，请在其中运行 `git worktree repair`；如需重新开始，请删除这些链接。",
    notTakenUp: (root) =>
      `${root} 中的任务、模板或 data_root 是随仓库而来的，尚未启用。请先阅读，如需启用请运行: taskkeel import ${root}`,
    templateNotTakenUp: (file, root) => `${file} 是随仓库而来的。用户阅读后可用此命令启用: taskkeel import ${root}`,
    templatesTakenUp: (count) => `已启用模板: ${count}。`,
    dataRootTakenUp: (folder) => `按照配置，任务现在保存在 ${folder}。`,
    tracksState: (folder) =>
      `git 正在跟踪 ${folder} 中的 state 文件夹，会把你的轨迹加入暂存区。请用 git rm -r --cached 取消跟踪，或从配置中删除 data_root。`,
  },
};

export const rootMessages = { en, zh };
