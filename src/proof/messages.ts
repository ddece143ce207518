import { chineseList, englishList } from "../messages/language.js";

const en = {
  proof: {
    verified: "verified",
    passing: "passing",
    changed: "verified, code changed since",
    failing: "its check fails",
    claimed: "claimed",
  },
  withEditedTests: (proof: string, files: string): string => `${proof}, with edited tests: ${files}`,
  notProved: {
    ranNothing: "No test ran, so the pass does not count.",
    nothingChanged: "No file changed, so the check says nothing about this step.",
    testsLost: (files: readonly string[]): string =>
      "The pass does not count, because tests were deleted, skipped or filtered out, or their failure is hidden. " +
      `Put them back and make them pass${files.length > 0 ? `: ${files.slice(0, 10).join(", ")}` : "."}`,
    testsRemoved:
      "Tests were removed, so this pass does not count. If the step asks for that, complete it yourself, and it reads as claimed.",
    testsRewritten:
      "Tests were rewritten and no code changed, so only `taskkeel verify` can count this pass. If the step asks for that, complete it yourself.",
    changedMeanwhile: (files: readonly string[]): string =>
      `The pass does not count, because files changed while the check ran: ${files.slice(0, 10).join(", ")}. Run it again.`,
  },
  code: {
    noSnapshot: (reason: string): string => `No snapshot of the code could be taken. ${reason}`,
    gitIsSlow: (seconds: number): string => `git took more than ${seconds} seconds.`,
    gitIsMissing: "git is not on the PATH.",
    needsGit: "This needs snapshots of the code, which are taken only in a git checkout whose .git can be written to.",
    noTask: "There is no task, open or archived.",
    runThere: (checkout: string): string =>
      `This task belongs to ${checkout}. Run the command there, or have an agent resume the task here.`,
    inCopy: (todo: string): string => `A run is doing ${todo} in a copy. Its changes show once it has ended.`,
    notBegun: (todo: string): string => `${todo} has not begun.`,
    neverTaken:
      "No snapshot was taken at that point. git gave no answer in time, or it was before Taskkeel followed the code.",
    snapshotGone:
      "That snapshot is not in this repository. It has expired or been erased, or was taken in another clone.",
    unknownTarget: (name: string, checkpoints: readonly string[]): string =>
      `There is no step or checkpoint ${name}. Checkpoints: ${englishList(checkpoints)}.`,
    changedMeanwhile:
      "The files have changed since the preview, so nothing was done. Stop the agent, and run it again.",
  },
  advanced: (id: number, verified: boolean): string =>
    `[Taskkeel] #${id} is completed${verified ? ": its check passed" : ""}.`,
  checkNotCounted: (id: number, command: string): string =>
    `[Taskkeel] That run does not count for #${id}'s check. To have it count, run just: ${command}`,
  checkHidesFailure: (id: number): string =>
    `[Taskkeel] #${id}'s check hides its own exit code, so it cannot count. Change it with edit, joining its commands with &&.`,
  snapshots: {
    inHomeFolder:
      "This checkout is your home folder, or holds it, so no snapshots are taken. Run git init in the project's own folder.",
    stillStoring: (seconds: number): string =>
      `Storing the project's files took more than ${seconds} seconds. The next snapshot goes on from there.`,
    size: (megabytes: string, folder: string): string => `Snapshots of the code take ${megabytes} MB in ${folder}`,
  },
};

const zh: typeof en = {
  proof: {
    verified: "已验证",
    passing: "测试通过",
    changed: "已验证，之后代码有改动",
    failing: "检查未通过",
    claimed: "仅声称完成",
  },
  withEditedTests: (proof, files) => `${proof}，改动了测试: ${files}`,
  notProved: {
    ranNothing: "没有运行任何测试，因此这次通过不算数。",
    nothingChanged: "没有文件改动，因此检查说明不了这一步。",
    testsLost: (files) =>
      "这次通过不算数，因为有测试被删除、跳过或过滤掉，或其失败被掩盖。" +
      `请恢复它们并让它们通过${files.length > 0 ? `: ${files.slice(0, 10).join("、")}` : "。"}`,
    testsRemoved: "有测试被删除，因此这次通过不算数。如果这正是该步骤的要求，请自行完成它，它会显示为仅声称完成。",
    testsRewritten:
      "只改写了测试而没有改动代码，因此只有 `taskkeel verify` 能认可这次通过。如果这正是该步骤的要求，请自行完成它。",
    changedMeanwhile: (files) =>
      `这次通过不算数，因为检查运行期间有文件改动: ${files.slice(0, 10).join("、")}。请重新运行。`,
  },
  code: {
    noSnapshot: (reason) => `无法为代码拍快照。${reason}`,
    gitIsSlow: (seconds) => `git 用时超过 ${seconds} 秒。`,
    gitIsMissing: "PATH 中没有 git。",
    needsGit: "这需要代码快照，而快照只在 .git 可写的 git 工作区中才会生成。",
    noTask: "没有任何任务，归档里也没有。",
    runThere: (checkout) => `这个任务属于${checkout}。请到那里运行命令，或让代理在这里接手该任务。`,
    inCopy: (todo) => `${todo} 正由 run 在副本中执行，结束后才能看到它的改动。`,
    notBegun: (todo) => `${todo} 还没有开始。`,
    neverTaken: "那个时刻没有快照：git 没有及时响应，或当时 Taskkeel 还没有跟踪代码。",
    snapshotGone: "这个仓库里没有那份快照。它已过期，或是在另一个克隆里生成的。",
    unknownTarget: (name, checkpoints) => `没有步骤或检查点 ${name}。检查点: ${chineseList(checkpoints)}。`,
    changedMeanwhile: "预览之后文件又有改动，因此什么都没有做。请先停下代理，再重新运行。",
  },
  advanced: (id, verified) => `[Taskkeel] #${id} 已完成${verified ? "，检查已通过" : ""}。`,
  checkNotCounted: (id, command) => `[Taskkeel] 这次运行不能算作 #${id} 的检查。要让它生效，请单独运行: ${command}`,
  checkHidesFailure: (id) =>
    `[Taskkeel] #${id} 的检查掩盖了自己的退出码，因此无法生效。请用 edit 修改它，把命令用 && 连接。`,
  snapshots: {
    inHomeFolder: "这个检出目录就是你的主目录，或包含主目录，因此不拍快照。请在项目自己的目录中运行 git init。",
    stillStoring: (seconds) => `保存项目文件超过了 ${seconds} 秒。下一次快照会从中断处继续。`,
    size: (megabytes, folder) => `代码快照在 ${folder} 中占用 ${megabytes} MB`,
  },
};

export const proofMessages = { en, zh };
