const en = {
  inHomeFolder:
    "This checkout is your home folder, or holds it, so no snapshots are taken. Run git init in the project's own folder.",
  stillStoring: (seconds: number): string =>
    `Storing the project's files took more than ${seconds} seconds. The next snapshot goes on from there.`,
  size: (megabytes: string, folder: string): string => `Snapshots of the code take ${megabytes} MB in ${folder}`,
};

const zh: typeof en = {
  inHomeFolder: "这个检出目录就是你的主目录，或包含主目录，因此不拍快照。请在项目自己的目录中运行 git init。",
  stillStoring: (seconds) => `保存项目文件超过了 ${seconds} 秒。下一次快照会从中断处继续。`,
  size: (megabytes, folder) => `代码快照在 ${folder} 中占用 ${megabytes} MB`,
};

export const SNAPSHOT_MESSAGES = { en, zh };
