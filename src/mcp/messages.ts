const en = {
  /** Each is a description for the user, then what is sent in the user's name. */
  prompts: {
    status: ["Show the task and its steps", "Call task_list status, and tell me briefly where the task stands."],
    resume: [
      "Carry on with the open task",
      "Call task_list status, resume the open task, and carry on with its current step.",
    ],
    report: ["Write the task up for a pull request", "Run `taskkeel report`, and show me its output as it is."],
    plan: ["Switch to Plan mode, in which the agent only reads and plans", "taskkeel plan"],
    build: ["Switch to Build mode", "taskkeel build"],
  },
};

const zh: typeof en = {
  prompts: {
    status: ["查看任务及其步骤", "请调用 task_list status，简要告诉我任务的进展。"],
    resume: ["继续未完成的任务", "请调用 task_list status，接手未完成的任务，并继续当前步骤。"],
    report: ["把任务整理成 PR 说明", "请运行 `taskkeel report`，并原样给我看它的输出。"],
    plan: ["切换到 Plan 模式，代理只读取和规划", "taskkeel plan"],
    build: ["切换到 Build 模式", "taskkeel build"],
  },
};

export const mcpMessages = { en, zh };
