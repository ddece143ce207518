const en = {
  help: {
    brief: "show what a model is told after compaction",
  },
};

const zh: typeof en = {
  help: {
    brief: "显示模型在压缩后会收到的简报",
  },
};

export const briefCommandMessages = { en, zh };
