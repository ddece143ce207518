import type { Language } from "../messages/language.js";

const en = {
  tooManyTodos: (name: string, max: number): string => `${name} has more items than the limit of ${max}.`,
  tooManyLines: (max: number, steps: number): string =>
    `The list has more than ${max} lines, and a task holds at most ${steps} steps. Split it.`,
  tooManyValues: (max: number, steps: number): string =>
    `The plan has more than ${max} JSON values, and a task holds at most ${steps} steps. Split it.`,
};

const zh: typeof en = {
  tooManyTodos: (name, max) => `${name} 的条目数超过了上限 ${max}。`,
  tooManyLines: (max, steps) => `清单超过 ${max} 行，而一个任务最多 ${steps} 步。请拆分。`,
  tooManyValues: (max, steps) => `计划中的 JSON 值超过 ${max} 个，而一个任务最多 ${steps} 步。请拆分。`,
};

export const PLAN_SIZE_MESSAGES: Record<Language, typeof en> = { en, zh };
