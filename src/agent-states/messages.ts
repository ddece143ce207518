import type { Language } from "../messages/language.js";
import type { AgentStatus } from "./rules/status.js";

// The words for agents' states and projects. No model reads them.

const en = {
  states: {
    working: "working",
    waiting: "waiting",
    permission: "needs permission",
    question: "has a question",
    blocked: "blocked",
    idle: "idle",
    failed: "failed",
    ended: "ended",
  },
  finished: "finished",
  units: { second: "s", minute: "m", hour: "h", day: "d" },
  unknownProject: "No project in the list has that id. GET /api/overview lists them.",
  otherDatabase: (location: string): string =>
    `Its tasks are in ${location}. Set TASKKEEL_DATABASE_URL to that database to see them.`,
};

const zh: typeof en = {
  states: {
    working: "工作中",
    waiting: "等待中",
    permission: "等待授权",
    question: "等待回答",
    blocked: "受阻",
    idle: "空闲",
    failed: "出错",
    ended: "已结束",
  },
  finished: "已完成",
  units: { second: " 秒", minute: " 分钟", hour: " 小时", day: " 天" },
  unknownProject: "列表中没有这个 id 的项目。GET /api/overview 会列出所有项目。",
  otherDatabase: (location) => `它的任务存放在 ${location}。把 TASKKEEL_DATABASE_URL 设为该数据库即可查看。`,
};

export type AgentMessages = typeof en;

export const AGENT_MESSAGES: Record<Language, AgentMessages> = { en, zh };

export function stateLabel({ state, waiting_for }: AgentStatus, words: AgentMessages): string {
  return words.states[waiting_for ?? state];
}

/** In its largest whole unit, such as `3m`. */
export function howLong(since: string, now: Date, { units }: AgentMessages): string {
  const seconds = Math.max(0, Math.floor((now.getTime() - Date.parse(since)) / 1000));
  if (seconds < 60) return seconds + units.second;
  if (seconds < 3600) return Math.floor(seconds / 60) + units.minute;
  return seconds < 86_400 ? Math.floor(seconds / 3600) + units.hour : Math.floor(seconds / 86_400) + units.day;
}
