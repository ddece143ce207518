const en = {
  help: {
    verify: "run the task's checks now, after showing them",
    oneStep: "only this step",
    verifyDryRun: "show the checks without running them",
    diff: "show what the task, or one step, changed in the files",
    stat: "name the files only",
    rewind: "put the files and the list back; it can be undone",
    rewindForce: "rewind even on another branch, or over the work of another task or a later commit",
    rewindTarget: "a step, which means its start, or a checkpoint",
  },
  code: {
    kinds: { added: "added", deleted: "deleted", modified: "modified" },
    rewindVerbs: { added: "bring back", deleted: "delete", modified: "restore" },
    noChanges: "No file differs.",
    skipped: (files: readonly string[]): string =>
      `Too large, unreadable or secret, and so not followed: ${files.join(", ")}`,
    rewinding: (slug: string, target: string): string => `Rewind ${slug} to ${target}`,
    leftAlone: (files: readonly string[]): string =>
      `Left alone, because a snapshot lacks them or what is in their place: ${files.join(", ")}`,
    conflict: {
      branch: (branch: string): string => `This work was done on the branch ${branch}, which is not checked out.`,
      task: (slug: string, files: readonly string[]): string =>
        `This would undo what changed while the task ${slug} was being worked on: ${files.join(", ")}`,
      commit: (commit: string, files: readonly string[]): string =>
        `This would undo work of the later commit ${commit}: ${files.join(", ")}`,
    },
    needsForce: "So the rewind is refused. To rewind all the same, add --force.",
    confirmRewind: "Save the present state, and rewind?",
    howToUndo: (command: string): string => `To undo the rewind: ${command}`,
    rewindFailed: (reason: string): string => `Only some files may have been put back. ${reason}`,
    noChecks: "There is no check to run. Give a step one with taskkeel todo edit <id> --check <command>.",
    checksOf: (slug: string, folder: string): string => `The checks of ${slug}, to be run in ${folder}`,
    confirmVerify: "A model may have written these commands. Run them?",
    passed: "passed",
    failed: "FAILED",
    hidesFailure: "It was not run, because it hides its own exit code. Join its commands with &&.",
    timedOut: (seconds: string): string => `It was ended after ${seconds} seconds.`,
    regressed: (steps: readonly string[]): string => `Passed before, and fails now: ${steps.join("; ")}`,
    tally: (passed: number, total: number): string => `${passed} of ${total} checks passed.`,
  },
};

const zh: typeof en = {
  help: {
    verify: "先显示任务的检查命令，再立即运行",
    oneStep: "只看这一步",
    verifyDryRun: "只显示检查，不运行",
    diff: "显示任务或某一步对文件的改动",
    stat: "只列出文件名",
    rewind: "把文件和列表退回到某个时刻；可以撤销",
    rewindForce: "即使在别的分支上，或会撤销其他任务或后来提交的工作，也照样退回",
    rewindTarget: "步骤（指它开始时）或检查点",
  },
  code: {
    kinds: { added: "新增", deleted: "删除", modified: "修改" },
    rewindVerbs: { added: "找回", deleted: "删除", modified: "还原" },
    noChanges: "没有文件不同。",
    skipped: (files) => `过大、无法读取或含有密钥，因此未跟踪: ${files.join("、")}`,
    rewinding: (slug, target) => `把 ${slug} 退回到 ${target}`,
    leftAlone: (files) => `快照里没有它们或占据其位置的内容，因此不动: ${files.join("、")}`,
    conflict: {
      branch: (branch) => `这些工作是在分支 ${branch} 上做的，而当前检出的不是它。`,
      task: (slug, files) => `这会撤销任务 ${slug} 进行期间的改动: ${files.join("、")}`,
      commit: (commit, files) => `这会撤销后来的提交 ${commit} 中的工作: ${files.join("、")}`,
    },
    needsForce: "因此拒绝退回。如果仍要退回，请加上 --force。",
    confirmRewind: "保存当前状态并退回吗？",
    howToUndo: (command) => `要撤销这次退回: ${command}`,
    rewindFailed: (reason) => `可能只还原了部分文件。${reason}`,
    noChecks: "没有可运行的检查。可用 taskkeel todo edit <id> --check <命令> 添加。",
    checksOf: (slug, folder) => `${slug} 的检查，将在 ${folder} 中运行`,
    confirmVerify: "这些命令可能是模型写的。要运行吗？",
    passed: "通过",
    failed: "失败",
    hidesFailure: "它掩盖了自己的退出码，因此没有运行。请把命令用 && 连接。",
    timedOut: (seconds) => `已在 ${seconds} 秒后终止。`,
    regressed: (steps) => `以前通过、现在失败: ${steps.join("；")}`,
    tally: (passed, total) => `${total} 项检查中 ${passed} 项通过。`,
  },
};

export const proofCommandMessages = { en, zh };
