const en = {
  help: {
    report: "write the work up as Markdown for a pull request",
    reportTask: "a task's slug (default: this branch's work, or the last here)",
  },
};

const zh: typeof en = {
  help: {
    report: "把工作整理成可用于 PR 的 Markdown",
    reportTask: "任务的 slug（默认是本分支的工作，或这里最近的工作）",
  },
};

export const reportCommandMessages = { en, zh };
