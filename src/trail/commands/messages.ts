const en = {
  help: {
    trail: "show what was said and done in the newest session, or in --session or --task",
    trailClear: "erase every trail, or that of --session, with its copies in the archive and the search index",
  },
  trail: {
    none: "No trail has been recorded.",
    recordedEverywhere: (days: number): string =>
      `Your messages, edited files and test runs are recorded in each project for ${days} days. trail: false in its config stops that.`,
    others: "Other trails (choose one with --session)",
    codeGoesToo:
      "The snapshots of the code go too, with the logs and patches of runs. That ends diff and rewind for the past.",
    confirm: (slug: string | undefined, place: string): string =>
      `Erase ${slug ?? "every trail"} in ${place} for good?`,
    erased: (trails: number, tasks: number): string =>
      `Trails erased: ${trails}. Tasks that held a part of one: ${tasks}.`,
    recorded: (place: string, days: number): string =>
      `Your messages, the names of edited files, test runs and commits are recorded in ${place} ` +
      `(for ${days} days, or with their task). To stop that, put "trail: false" in config.yaml.`,
    off: "The trail is off, so your messages are not recorded.",
  },
};

const zh: typeof en = {
  help: {
    trail: "显示最近一次会话（或 --session、--task）中说过和做过的事",
    trailClear: "清除所有轨迹（或 --session 的轨迹），连同归档和搜索索引中的副本",
  },
  trail: {
    none: "还没有记录任何轨迹。",
    recordedEverywhere: (days) =>
      `你的消息、改过的文件和测试运行会在各项目中保存 ${days} 天。在项目配置里写 trail: false 可停止记录。`,
    others: "其他轨迹（用 --session 选择）",
    codeGoesToo: "代码快照以及运行的日志和补丁也会一并删除，之前的步骤将无法再 diff 或 rewind。",
    confirm: (slug, place) => `要永久清除 ${place} 中的${slug ? ` ${slug} ` : "所有轨迹"}吗？`,
    erased: (trails, tasks) => `已清除轨迹: ${trails}。含有其片段的任务: ${tasks}。`,
    recorded: (place, days) =>
      `你的消息、改过的文件名、测试运行和提交会记录在 ${place}（保留 ${days} 天，或随任务保留）。如需停止，请在 config.yaml 中写入 "trail: false"。`,
    off: "轨迹已关闭，你的消息不会被记录。",
  },
};

export const trailCommandMessages = { en, zh };
