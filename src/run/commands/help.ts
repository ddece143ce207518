import type { Language } from "../../messages/language.js";

const en = {
  run: "work through a plan unattended, with a fresh agent for each step",
  plan: "the plan to work through (default: the open task)",
  agent: "a coding agent, such as claude, or a command that reads its prompt from standard input",
  check: "the check for steps that have none",
  attempts: "how often to try a step before blocking it",
  commit: "make one commit for each step",
  jobs: "how many independent steps to do at once",
  setup: "a command that gets a new copy of the project ready",
  stepTimeout: "how long the agent may take for one attempt",
  checkTimeout: "how long a check may take",
  maxTime: "how long the whole run may take",
  maxCost: "what the whole run may cost, if the agent reports that",
  dryRun: "show the checks, and run nothing",
};

const zh: typeof en = {
  run: "无人值守地执行计划，每一步使用一个新的代理",
  plan: "要执行的计划（默认: 未完成的任务）",
  agent: "编程代理（如 claude），或一条从标准输入读取提示词的命令",
  check: "用于没有检查的步骤的检查命令",
  attempts: "一步尝试多少次后标为受阻",
  commit: "每一步提交一次",
  jobs: "同时执行多少个互不依赖的步骤",
  setup: "准备项目新副本的命令",
  stepTimeout: "代理每次尝试的时限",
  checkTimeout: "每次检查的时限",
  maxTime: "整次运行的时限",
  maxCost: "整次运行的费用上限（如果代理报告费用）",
  dryRun: "只显示检查，不运行任何东西",
};

export const RUN_HELP: Record<Language, typeof en> = { en, zh };
