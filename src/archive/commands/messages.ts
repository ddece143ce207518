const en = {
  help: {
    archive: "list, search and read finished tasks",
    archiveList: "list finished tasks, newest first",
    archiveSearch: "find tasks, and what was said in sessions",
    archiveShow: "print one file of a task",
    archiveReindex: "rebuild the search index from the files",
    limit: "how many tasks to show",
    offset: "how many tasks to skip",
    tag: "only tasks with this tag",
    words: "words or their beginnings, in any case",
    slug: "the task, as list and search name it",
    file: "work_order (the default), research, design, note, trail, progress or state",
  },
  morePages: (shown: number, total: number, next: number): string =>
    `${shown} of ${total} tasks. For more: --offset ${next}`,
  indexing: (done: number, total: number): string => `Indexing the archive: ${done}/${total}`,
  indexed: (total: number): string => `Archived tasks indexed: ${total}`,
};

const zh: typeof en = {
  help: {
    archive: "列出、搜索和阅读已结束的任务",
    archiveList: "列出已结束的任务，最新的在前",
    archiveSearch: "查找任务和会话中说过的话",
    archiveShow: "输出任务的一个文件",
    archiveReindex: "根据文件重建搜索索引",
    limit: "显示多少个任务",
    offset: "跳过多少个任务",
    tag: "只显示带此标签的任务",
    words: "词或词的开头，不区分大小写",
    slug: "任务编号，见 list 或 search 的输出",
    file: "work_order（默认）、research、design、note、trail、progress 或 state",
  },
  morePages: (shown, total, next) => `共 ${total} 个任务，已显示 ${shown} 个。查看更多: --offset ${next}`,
  indexing: (done, total) => `正在为归档建立索引: ${done}/${total}`,
  indexed: (total) => `已为 ${total} 个归档任务建立索引。`,
};

export const archiveCommandMessages = { en, zh };
