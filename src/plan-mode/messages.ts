const en = {
  mode: { plan: "Plan", build: "Build" },
  denied: (what: string): string => `Taskkeel is in Plan mode, and ${what} is not known to be read-only.`,
  deniedTerminal:
    "Taskkeel is in Plan mode, and cannot see what is typed into a terminal. Run the command without tty.",
  gateFailed: (error: string): string => `Taskkeel could not check this call in full (${error}).`,
  nothingCompletesInPlan: "In Plan mode nothing is completed or rolled back.",
  unreadableModeIsPlan: "That counts as Plan mode.",
  userSwitches: (command: string): string => `Only the user can switch, by running \`${command}\`.`,
  planModeIsOn: "[Taskkeel] Plan mode is on: read, draft the todo list and write notes, but change nothing else.",
  buildModeIsOn: "[Taskkeel] Build mode is on: you may make changes again.",
};

const zh: typeof en = {
  mode: { plan: "Plan", build: "Build" },
  denied: (what) => `Taskkeel 处于 Plan 模式，无法确认 ${what} 是只读的。`,
  deniedTerminal: "Taskkeel 处于 Plan 模式，无法看到输入终端的内容。请不带 tty 运行这条命令。",
  gateFailed: (error) => `Taskkeel 无法完整检查这次调用（${error}）。`,
  nothingCompletesInPlan: "Plan 模式下不能完成或回滚任何内容。",
  unreadableModeIsPlan: "因此按 Plan 模式处理。",
  userSwitches: (command) => `只有用户可以切换，方法是运行 \`${command}\`。`,
  planModeIsOn: "[Taskkeel] 当前为 Plan 模式：可以阅读、起草待办列表和写笔记，不要改动其他任何内容。",
  buildModeIsOn: "[Taskkeel] 当前为 Build 模式：可以继续改动了。",
};

export const planModeMessages = { en, zh };
