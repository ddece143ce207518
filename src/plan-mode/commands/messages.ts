const en = {
  help: {
    mode: "show or switch the mode; in Plan mode the agent can only read and plan",
    modeName: "the mode to switch to",
  },
  buildWhileDown: "Writes are allowed on this machine until the database is back. Then run this again.",
};

const zh: typeof en = {
  help: {
    mode: "查看或切换模式；Plan 模式下智能体只能阅读和规划",
    modeName: "要切换到的模式",
  },
  buildWhileDown: "在数据库恢复之前，本机允许写入。恢复后请再次运行此命令。",
};

export const planModeCommandMessages = { en, zh };
