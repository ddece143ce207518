const en = {
  help: {
    migrate: "move a .taskkeel folder's tasks into the git repository, out of reach of git clean",
  },
  migrate: {
    notInGit:
      "There is nothing to move: this is not a git project's own .taskkeel folder, or its config names a data_root.",
    backup: (folder: string): string => `The old files are left in ${folder}. You can delete that folder.`,
    alreadyMoved: (folder: string): string => `The tasks are already in ${folder}.`,
    tracked: (root: string): string =>
      `Git tracks tasks in ${root}. To keep sharing them, put "data_root: ." in config.yaml. To move them, untrack them first with git rm --cached.`,
    done: (tasks: number, folder: string): string =>
      `Tasks moved: ${tasks}. They are now in ${folder}, which every worktree shares and git leaves alone.`,
  },
};

const zh: typeof en = {
  help: {
    migrate: "把 .taskkeel 文件夹中的任务迁入 git 仓库，使其不受 git clean 影响",
  },
  migrate: {
    notInGit: "没有可迁移的内容：这不是 git 项目自己的 .taskkeel 文件夹，或其配置指定了 data_root。",
    backup: (folder) => `旧文件保留在 ${folder}，可以删除该文件夹。`,
    alreadyMoved: (folder) => `任务已经在 ${folder} 中。`,
    tracked: (root) =>
      `git 正在跟踪 ${root} 中的任务。如需继续共享，请在 config.yaml 中写入 "data_root: ."；如需迁移，请先用 git rm --cached 取消跟踪。`,
    done: (tasks, folder) => `已迁移任务: ${tasks}。它们现在位于 ${folder}，所有工作树共用，且不受 git 操作影响。`,
  },
};

export const rootCommandMessages = { en, zh };
