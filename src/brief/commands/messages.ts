const en = {
  help: {
    brief: "show what a new session is told when it carries on, or --session after a compaction",
  },
};

const zh: typeof en = {
  help: {
    brief: "显示新会话接着做时（或 --session 在压缩后）会收到的简报",
  },
};

export const briefCommandMessages = { en, zh };
