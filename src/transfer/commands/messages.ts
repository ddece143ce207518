const en = {
  help: {
    import: "make a task from a plan file, or copy tasks in from a folder",
    importSource: "a plan file (Markdown, prd.json, tasks.json), a workspace folder, or HelloAgents' memory/todos",
    importSteps: "say what the steps of a Markdown plan are",
    importDryRun: "show what a plan file holds, and store nothing",
    export: "copy everything out to a workspace folder, or with --task that task alone",
    folder: "the other folder",
  },
  transfer: {
    progress: (done: number, total: number): string => `Copying: ${done}/${total}`,
    done: (copied: number, present: number): string => `Tasks copied: ${copied}. Already there: ${present}.`,
    updated: (count: number): string =>
      `Tasks updated: ${count}. Each keeps its earlier version as the checkpoint before-import.`,
    forked: (slug: string, as: string): string =>
      `${slug} was changed in both places, so both versions are kept. The incoming one is ${as}.`,
    notAWorkspace: (folder: string): string => `${folder} holds neither a workspace nor HelloAgents' todo lists.`,
    samePlace: "That folder is this workspace itself. To use a database, set TASKKEEL_DATABASE_URL.",
    notEmpty: (folder: string): string =>
      `${folder} holds other files. Name a new folder, or one that an earlier export has filled.`,
    noScope: (scope: string): string => `Nothing is stored in scope ${scope}.`,
    configLeft: "Not copied: the config, because it sets data_root. Copy its other keys yourself.",
    scopesLeft: (count: number): string => `The folder's other scopes (${count}) are copied only without --scope.`,
  },
};

const zh: typeof en = {
  help: {
    import: "用计划文件新建任务，或从文件夹导入任务",
    importSource: "计划文件（Markdown、prd.json、tasks.json）、工作区文件夹，或 HelloAgents 的 memory/todos",
    importSteps: "指定 Markdown 计划里哪些内容是步骤",
    importDryRun: "只显示从计划文件读到的内容，不保存",
    export: "把全部内容导出到工作区文件夹；加上 --task 则只导出该任务",
    folder: "另一个文件夹",
  },
  transfer: {
    progress: (done, total) => `正在复制: ${done}/${total}`,
    done: (copied, present) => `已复制任务: ${copied}。原本已有: ${present}。`,
    updated: (count) => `已更新任务: ${count}。原先的版本保存在检查点 before-import 中。`,
    forked: (slug, as) => `${slug} 在两处都被修改过，因此两个版本都已保留。导入的版本是 ${as}。`,
    notAWorkspace: (folder) => `${folder} 中既没有工作区，也没有 HelloAgents 的待办清单。`,
    samePlace: "该文件夹就是当前工作区。如需使用数据库，请设置 TASKKEEL_DATABASE_URL。",
    notEmpty: (folder) => `${folder} 中有其他文件。请指定一个新文件夹，或之前导出过的文件夹。`,
    noScope: (scope) => `scope ${scope} 中没有任何内容。`,
    configLeft: "未复制配置文件，因为其中设置了 data_root。请自行复制其余配置项。",
    scopesLeft: (count) => `该文件夹的其他 scope（${count} 个）只有在不带 --scope 时才会复制。`,
  },
};

export const transferCommandMessages = { en, zh };
