const en = {
  plan: {
    read: (steps: number, done: number, checked: number): string =>
      `Read ${steps === 1 ? "1 step" : `${steps} steps`}, ${done} done. ${checked} ${checked === 1 ? "has" : "have"} a check.`,
    started: (slug: string): string => `Started ${slug}. Ask your agent to resume it, or see it with taskkeel status.`,
    allDone: (slug: string): string => `Nothing is left to do, so it went into the archive as ${slug}.`,
    linked: (path: string): string => `The task follows ${path}.`,
    notLinked: "The file is outside the project, so it will not be ticked or read again.",
    dryRunIsForFiles: "--dry-run and --steps are for a plan file, and this is a folder.",
  },
};

const zh: typeof en = {
  plan: {
    read: (steps, done, checked) => `读到 ${steps} 步，其中 ${done} 步已完成。${checked} 步有检查命令。`,
    started: (slug) => `已开始 ${slug}。可以让代理接手它，或用 taskkeel status 查看。`,
    allDone: (slug) => `没有剩余步骤，已归档为 ${slug}。`,
    linked: (path) => `任务会与 ${path} 保持同步。`,
    notLinked: "该文件在项目之外，之后不会再打勾或读取。",
    dryRunIsForFiles: "--dry-run 和 --steps 只适用于计划文件，而这是一个文件夹。",
  },
};

export const planFileCommandMessages = { en, zh };
