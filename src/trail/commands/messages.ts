const en = {
  help: {
    trail: "show what was said and done in the newest session, or in --session or --task",
    trailImport: "read the sessions that Claude Code and Codex have stored: these files, or else this project's",
    trailClear: "erase every trail, or that of --session, with its copies in the archive and the search index",
  },
  trail: {
    none: "No trail has been recorded.",
    importHint: "To carry on from sessions that Claude Code or Codex had before now, run taskkeel trail import.",
    foundSessions: (byHost: string): string => `Sessions found: ${byHost}.`,
    noSessions: "Claude Code and Codex have stored no session for this project.",
    needsYes: "Nothing was imported. Add --yes to import them.",
    confirmImport: (days: number): string =>
      `Copy what was said and done in them into the trail, masked, for ${days} days?`,
    imported: (sessions: number, entries: number): string =>
      `Sessions with something new: ${sessions}. Entries added: ${entries}.`,
    noSuchFile: (file: string): string =>
      `"${file}" is not a file. Name transcripts, or nothing for those of this project.`,
    notATranscript: (file: string): string =>
      `${file} is not a transcript of a session in Claude Code or Codex. Nothing was imported.`,
    recordedEverywhere: (days: number): string =>
      `Your messages, the agent's replies, edited files and test runs are recorded in each project for ${days} days. trail: false in its config stops that.`,
    others: "Other trails (choose one with --session)",
    codeGoesToo:
      "The snapshots of the code go too, with the logs and patches of runs. That ends diff and rewind for the past.",
    confirm: (slug: string | undefined, place: string): string =>
      `Erase ${slug ?? "every trail"} in ${place} for good?`,
    erased: (trails: number, tasks: number): string =>
      `Trails erased: ${trails}. Tasks that held a part of one: ${tasks}.`,
    recorded: (place: string, days: number): string =>
      `Your messages, the agent's replies, the names of edited files, test runs, commits and pushes are recorded in ${place} ` +
      `(for ${days} days, or with their task). To stop that, put "trail: false" in config.yaml.`,
    off: "The trail is off, so your messages are not recorded.",
  },
};

const zh: typeof en = {
  help: {
    trail: "显示最近一次会话（或 --session、--task）中说过和做过的事",
    trailImport: "读入 Claude Code 和 Codex 已保存的会话：指定的文件，否则是本项目的",
    trailClear: "清除所有轨迹（或 --session 的轨迹），连同归档和搜索索引中的副本",
  },
  trail: {
    none: "还没有记录任何轨迹。",
    importHint: "如需接着 Claude Code 或 Codex 此前的会话继续，请运行 taskkeel trail import。",
    foundSessions: (byHost) => `找到的会话: ${byHost}。`,
    noSessions: "Claude Code 和 Codex 都没有保存本项目的会话。",
    needsYes: "没有导入任何内容。加上 --yes 即可导入。",
    confirmImport: (days) => `要把其中说过和做过的事脱敏后存入轨迹，保留 ${days} 天吗？`,
    imported: (sessions, entries) => `有新内容的会话: ${sessions}。新增条目: ${entries}。`,
    noSuchFile: (file) => `“${file}”不是文件。请指定会话记录，或不带参数以导入本项目的。`,
    notATranscript: (file) => `${file} 不是 Claude Code 或 Codex 的会话记录。没有导入任何内容。`,
    recordedEverywhere: (days) =>
      `你的消息、代理的回复、改过的文件和测试运行会在各项目中保存 ${days} 天。在项目配置里写 trail: false 可停止记录。`,
    others: "其他轨迹（用 --session 选择）",
    codeGoesToo: "代码快照以及运行的日志和补丁也会一并删除，之前的步骤将无法再 diff 或 rewind。",
    confirm: (slug, place) => `要永久清除 ${place} 中的${slug ? ` ${slug} ` : "所有轨迹"}吗？`,
    erased: (trails, tasks) => `已清除轨迹: ${trails}。含有其片段的任务: ${tasks}。`,
    recorded: (place, days) =>
      `你的消息、代理的回复、改过的文件名、测试运行、提交和推送会记录在 ${place}（保留 ${days} 天，或随任务保留）。如需停止，请在 config.yaml 中写入 "trail: false"。`,
    off: "轨迹已关闭，你的消息不会被记录。",
  },
};

export const trailCommandMessages = { en, zh };
