const en = {
  report: {
    summary: (done: number, total: number, proofs: string): string =>
      `${done} of ${total} steps are completed${proofs && `: ${proofs}`}.`,
    nothing: "There is nothing to report: no session has worked here, and there is no task.",
    request: "Request",
    steps: "Steps",
    decisions: "Decisions and notes",
    agentSays: "In the agent's words:",
    refused: (call: string): string => `Not ${call}:`,
    commits: "Commits",
    tests: "Tests",
    unproven: "Open or not proved",
    stepsThatAre: (state: string, ids: string): string => `Step ${ids}: ${state}`,
    noTests: "No test was seen to pass on the final code.",
    uncommitted: (files: string): string => `Uncommitted: ${files}`,
    skipped: (files: string): string => `Not followed, for their size or a secret in them: ${files}`,
    earlierLeftOut: (count: number): string => `Earlier entries left out: ${count}.`,
    check: (check: string): string => `Check: ${check}`,
    run: (passed: boolean, time: string, tree?: string): string =>
      `${passed ? "passed" : "failed"} at ${time} UTC${tree ? ` on the tree ${tree}` : ""}`,
    files: (files: string): string => `Files: ${files}`,
  },
};

const zh: typeof en = {
  report: {
    summary: (done, total, proofs) => `共 ${total} 步，已完成 ${done} 步${proofs && `：${proofs}`}。`,
    nothing: "没有可写的内容：这里没有会话工作过，也没有任务。",
    request: "需求",
    steps: "步骤",
    decisions: "决定与笔记",
    agentSays: "代理的说法：",
    refused: (call) => `不要 ${call}：`,
    commits: "提交",
    tests: "测试",
    unproven: "未完成或未证实",
    stepsThatAre: (state, ids) => `步骤 ${ids}: ${state}`,
    noTests: "没有看到测试在最终代码上通过。",
    uncommitted: (files) => `未提交: ${files}`,
    skipped: (files) => `因过大或含有密钥而未跟踪: ${files}`,
    earlierLeftOut: (count) => `已省略更早的 ${count} 条。`,
    check: (check) => `检查: ${check}`,
    run: (passed, time, tree) => `于 ${time} UTC ${passed ? "通过" : "失败"}${tree ? `，树 ${tree}` : ""}`,
    files: (files) => `文件: ${files}`,
  },
};

export const reportMessages = { en, zh };
