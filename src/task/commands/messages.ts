const en = {
  help: {
    statusAll: "show the agents and open tasks of all your projects",
    status: "show the task and its todos",
    statusLine: "print the step, the progress and the mode in one line, for a status bar",
    statusLineHost: "the agent whose JSON is on stdin",
    close: "archive open tasks as they are; resume brings one back",
    closeSlugs: "the tasks, as status names them",
    closeIdle: "every task that has not been touched for this many days",
    closeAll: "every open task",
  },
  isArchived: (slug: string): string => `${slug} is archived. To see how its steps ended: taskkeel report ${slug}`,
  noTask: "No task is open.",
  chooseTask: "Open tasks (choose one with --task)",
  otherTasks: "Other open tasks",
  recentTasks: "Recently finished",
  rules: "Rules",
  tokens: (month: string): string => `Tokens this month: ${month}`,
  sessionTokens: (total: string, context: string, limit: string): string =>
    `This session: ${total}. Context: ${context} of ${limit}`,
  close: {
    chooseOne: "Name the tasks to close, or give either --idle <days> or --all.",
    confirm: (count: number): string => `Archive these ${count} tasks as they are?`,
    progress: (done: number, total: number): string => `Archiving: ${done}/${total}`,
    done: (count: number): string => `Tasks archived: ${count}. An agent or the dashboard can resume any of them.`,
    unlisted: (count: number): string =>
      `${count} older tasks are open too. To list them: taskkeel close --all --dry-run`,
  },
};

const zh: typeof en = {
  help: {
    statusAll: "显示你所有项目的智能体和未完成任务",
    status: "显示任务及其待办",
    statusLine: "用一行显示步骤、进度和模式，供状态栏使用",
    statusLineHost: "标准输入上的 JSON 来自哪个代理",
    close: "按现状归档未结束的任务；可用 resume 恢复",
    closeSlugs: "任务名称，见 status",
    closeIdle: "这么多天没有处理过的所有任务",
    closeAll: "所有未结束的任务",
  },
  isArchived: (slug) => `${slug} 已归档。查看各步骤的结果：taskkeel report ${slug}`,
  noTask: "没有未结束的任务。",
  chooseTask: "未结束的任务（用 --task 选择）",
  otherTasks: "其他未结束的任务",
  recentTasks: "最近结束",
  rules: "规则",
  tokens: (month) => `本月 token: ${month}`,
  sessionTokens: (total, context, limit) => `本会话: ${total}。上下文: ${context} / ${limit}`,
  close: {
    chooseOne: "请指定要关闭的任务，或使用 --idle <天数> 与 --all 之一。",
    confirm: (count) => `要按现状归档这 ${count} 个任务吗？`,
    progress: (done, total) => `正在归档: ${done}/${total}`,
    done: (count) => `已归档任务: ${count}。可由 agent 或仪表盘恢复其中任何一个。`,
    unlisted: (count) => `另有 ${count} 个较早的任务未结束。查看方法: taskkeel close --all --dry-run`,
  },
};

export const taskCommandMessages = { en, zh };
