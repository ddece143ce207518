import { chineseList as list } from "../../messages/list.js";
import { clockDuration } from "../../text/duration.js";
import type { en } from "./en.js";

export const zh: typeof en = {
  duration: clockDuration,
  prompt: {
    step: (step) => `现在只做这一步，不要做别的: ${step}`,
    said: (step) => `步骤 ${step} 的代理最后说:`,
    check:
      "你停下后会运行下面的检查，它必须通过。不要削弱它或它所测试的内容。如果它本来就能通过，请添加一个没有你的改动就会失败的测试。",
    missingPackages: (names) =>
      `其他步骤安装了这个副本中没有的包，请先安装项目的依赖: ${names.slice(0, 10).join("、")}`,
    noCheck: "这一步没有检查，请自己确认它已完成。",
    failed: (reason) => `上一次尝试失败了: ${reason}。请以文件现在的样子为准。`,
    rules: "没有人能回答你的问题。只在当前目录中工作。不要提交、勾选计划或修改任务，这些会自动完成。",
    subject: "请在最后一条消息中用一行 `COMMIT: <标题>` 给出符合本仓库风格的提交标题。",
    ending:
      "你的最后一条消息会交给后续步骤的代理。请以一行 `DONE` 结尾，做不到则以 `CANNOT, because <原因>` 结尾。检查本身有误也是这样的原因。",
    notes: (slug) => `如果你有 task_note，请把后续步骤需要知道的事写进去（workspace_slug: ${slug}）。`,
  },
  failure: {
    checkFailed: "检查未通过",
    checkTimedOut: (time) => `检查没有在 ${time} 内结束`,
    agentCutOff: "代理被中途打断",
    agentTimedOut: (time) => `代理没有在 ${time} 内结束`,
    agentDenied: "代理的工具调用被拒绝，且没有任何改动",
    agentGaveUp: "代理做不到",
    agentAsked: "代理提了问题，但没有人能回答",
    nothingChanged: "代理没有任何改动，也没有说这一步已完成",
    leftHistory: "代理检出了别的提交，它的改动已撤回",
    deletedUsersFiles: (files) => `代理删除了用户未提交的文件，现已放回: ${list(files.slice(0, 10))}`,
    afterMerge: (reason) => `与其他改动合并后，${reason}`,
    conflict: "它的改动与更新的改动冲突，需要在新代码上重做",
    commitFailed: "git 拒绝了提交",
  },
  blocked: (cause, attempts, output, reply) =>
    `尝试 ${attempts} 次后，${cause}${output ? `: ${output}` : ""}${reply ? ` — 代理说: ${reply}` : ""}`,
  log: (prompt, agent, failure) => `== 提示词\n${prompt}\n== 代理\n${agent}${failure ? `\n== 失败\n${failure}\n` : ""}`,
  commit: {
    body: (step, task, outcome, check = "") =>
      `${task} 的步骤 ${step}。\n${{ verified: `验证命令: ${check}`, passing: `测试通过: ${check}`, claimed: "仅声称完成: 没有检查能证明。" }[outcome]}`,
    refused: (output) => `它的改动已在你的文件中，但未提交，因为 git 拒绝了提交:\n${output}`,
    entangled: "它的改动已在你的文件中，但未提交，因为无法与未提交的工作分开提交。",
  },
  refusal: {
    planOrTask: "计划文件和 --task 只能指定一个。",
    onePlan: "最多指定一个计划文件。代理自己的参数请写在 -- 之后。",
    nameAnAgent: (found, known) =>
      `请用 --agent 指定代理: ${found.length > 1 ? `已安装 ${list(found)}` : `${list(known)} 之一，或一条命令`}。`,
    notInstalled: (name) => `PATH 中没有 ${name}。`,
    mustBeDuration: (flag, given) => `${flag} 必须是 90s、30m、8h 这样的时长，最多 500h，不能是“${given}”。`,
    mustBeAmount: (given) => `--max-cost 必须是大于 0 的美元数，不能是“${given}”。`,
    tooManyJobs: (max) => `--jobs 最多为 ${max}。`,
    checkHidesFailure: "--check 必须是一条可能失败的命令。请用 && 连接各部分。",
    otherRun: (pid) => `这个检出目录里已有一次运行（进程 ${pid}）。要并行执行步骤，请用 --jobs。`,
    needsGit: "--commit 和 --jobs 需要 git 仓库。",
    needsCommit: "--commit 需要仓库至少有一次提交。",
    setupFailed: (output) => `--setup 在新的副本中失败:\n${output}`,
  },
  proposal: {
    heading: (title, steps, agent) => `${title}: 用 ${agent} 执行 ${steps} 个步骤`,
    checks: (folder, inCopy) => `将在 ${folder} ${inCopy ? "的副本" : ""}中运行这些检查:`,
    fallback: "其余步骤",
    unchecked: (ids) =>
      `这些步骤没有可能失败的检查，只能算声称完成: ${list(ids)}。--check 可以给没有检查的步骤指定一个。`,
    bounds: (attempts, step, total, cost) =>
      `每步最多尝试 ${attempts} 次，每次最多 ${step}，总共最多 ${total}${cost ? ` 或 $${cost}` : ""}。`,
    permissions: (hint) => `代理只有它自己的设置所给的权限。要让它修改文件，请加上: -- ${hint}`,
    noGit: "这里不是 git 检出目录，代理会直接改动你的文件，任何改动都不会撤回。",
    confirm: "开始？",
    dryRun: "没有运行任何东西。",
  },
  progress: {
    logs: (folder) => `日志: ${folder}`,
    attempt: (attempt) => (attempt === 1 ? "开始" : `第 ${attempt} 次尝试`),
    failed: "失败",
    rateLimited: (time) => `代理暂时无法工作，等到 ${time}`,
    conflict: "冲突，重做",
    outcomes: {
      verified: "已验证",
      passing: "测试通过",
      claimed: "仅声称完成",
      blocked: "受阻",
      withdrawn: "已撤下",
      needs_consent: "需要确认",
      interrupted: "未完成",
    },
    setAside: (patch) => `它的改动已另存。要取回: git apply ${patch}`,
    kept: (patch) => `未完成的改动已保存，这一步会接着做: ${patch}`,
    editedTests: (files) => `它修改了一些测试，这些测试的原样会失败。请过目: ${list(files)}`,
    recovered: (patch) => `未完成的改动已保存。要取回: git apply ${patch}`,
    waitingForOthers: "正在等待其他执行者手中的步骤。",
    rechecking: "再次检查",
    broken: "现在失败",
    stopping: "正在停止代理…",
  },
  notice: { finished: "运行已完成", waiting: "运行留下了需要你处理的步骤", failed: "运行失败" },
  summary: {
    outcomes: {
      verified: "已验证",
      passing: "测试通过",
      claimed: "仅声称完成",
      failing: "现在未通过检查",
      blocked: "受阻",
      needs_consent: "在你确认后才新增或改动",
      not_started: "尚待完成",
    },
    nothing: "没有剩下的步骤。",
    cost: (usd) => `代理报告的费用为 $${usd}。`,
    stopped: {
      interrupted: "已中断。",
      time: "已停止: --max-time 已用完。",
      cost: "已停止: --max-cost 已用完。",
      no_progress: "已停止: 连续三步受阻且没有进展。",
      plan_mode: "已停止: 已切换到 Plan 模式。",
      branch: "已停止: 检出目录离开了原来的分支。除非要在这里继续，请先切换回去。",
      login: "已停止: 代理无法登录。",
      permission: "已停止: 代理所需的工具被拒绝。",
      outage: "已停止: 代理暂时无法工作。这不算任何步骤失败。",
      no_agent: "已停止: 无法启动代理。",
    },
    missingPackages: (names) =>
      `有些包只安装在步骤的副本中。测试或验证之前，请先安装项目的依赖: ${names.slice(0, 10).join("、")}`,
    goOn: "再次运行同一条命令即可继续。",
    unblock: (id) => `要重试受阻的步骤: taskkeel todo edit ${id} --status pending`,
  },
};
