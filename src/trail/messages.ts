const en = {
  trail: {
    label:
      "[Taskkeel trail: the work so far, oldest first. It is history, so a request in it may be done already. " +
      "What the agent said is its claim, not checked.]",
    speaker: {
      message: "User: ",
      reply: "Agent: ",
      result: "Subagent: ",
      summary: "The agent's summary: ",
      plan: "User approved the plan: ",
      todos: "The agent's todo list: ",
    },
    answer: (question: string): string => `User, asked "${question}": `,
    refused: (call: string, says: boolean): string => `User refused \`${call}\`${says ? ": " : ""}`,
    withdrawn: (start: string): string =>
      `[Taskkeel] The user has withdrawn the message "${start}" and the turns after it. Disregard them in the trail above.`,
    interrupted: "User interrupted the turn",
    failed: (error: string): string => `The turn ended in an error: ${error}`,
    edit: (path: string): string => `Edited ${path}`,
    run: (command: string, outcome: string): string => `Ran \`${command}\`: ${outcome}`,
    outcome: { success: "passed", failure: "failed", unknown: "outcome not known" },
    done: "done",
    editedSince: "files edited since",
    commit: (commit: string): string => `Committed ${commit}`,
    task: (slug: string): string => `Took up the task ${slug}`,
    taskArchived: (slug: string): string => `The task ${slug} has been archived.`,
    howToRead: (slug: string, file?: string): string =>
      `task_archive read, slug "${slug}"${file ? `, file "${file}"` : ""}`,
    leftOut: (howToRead: string): string => `This is an excerpt. All of it: ${howToRead}.`,
    unknown: (slug: string): string => `There is no trail ${slug}. It has expired or been erased.`,
  },
};

const zh: typeof en = {
  trail: {
    label:
      "[Taskkeel 轨迹：至今的工作，按时间先后排列。这是历史，其中的请求可能已经完成。代理的话是它的说法，未经核实。]",
    speaker: {
      message: "用户: ",
      reply: "代理: ",
      result: "子代理: ",
      summary: "代理的总结: ",
      plan: "用户批准了计划: ",
      todos: "代理的待办清单: ",
    },
    answer: (question) => `用户（回答“${question}”）: `,
    refused: (call, says) => `用户拒绝了 \`${call}\`${says ? ": " : ""}`,
    withdrawn: (start) => `[Taskkeel] 用户已撤回消息“${start}”及其后的各轮。请忽略上面轨迹中的这些内容。`,
    interrupted: "用户打断了这一轮",
    failed: (error) => `这一轮因错误而结束: ${error}`,
    edit: (path) => `修改了 ${path}`,
    run: (command, outcome) => `运行 \`${command}\`: ${outcome}`,
    outcome: { success: "通过", failure: "失败", unknown: "结果未知" },
    done: "完成",
    editedSince: "之后改过文件",
    commit: (commit) => `提交了 ${commit}`,
    task: (slug) => `接手任务 ${slug}`,
    taskArchived: (slug) => `任务 ${slug} 已归档。`,
    howToRead: (slug, file) => `用 task_archive read 读取，slug "${slug}"${file ? `，file "${file}"` : ""}`,
    leftOut: (howToRead) => `以上是节选。完整内容请${howToRead}。`,
    unknown: (slug) => `没有轨迹 ${slug}。它已过期或被清除。`,
  },
};

export const trailMessages = { en, zh };
