import { TaskkeelError } from "./errors.js";

const MiB = 1024 * 1024;

/** Text is counted in characters, unless the name says bytes. */
export const LIMITS = {
  todos: 1000,
  /** Not a refusal: above this, replies and the brief show the current phase in place of the list. */
  shortList: 20,
  todo: 2000,
  check: 500,
  phase: 300,
  reason: 500,
  detail: 20_000,
  todoKey: 64,
  planFileBytes: 4 * MiB,
  title: 200,
  rules: 20,
  rule: 300,
  tags: 50,
  tag: 100,
  cwd: 1000,
  keyword: 500,
  /** A checkpoint, template or file name. */
  nameBytes: 255,
  /** A new slug, which may gain a suffix. */
  slugBytes: 240,
  /** A scope or a session. */
  key: 200,
  /** Arguments that arrive as text: room for the largest list or note allowed, however it is escaped. */
  literal: 8 * MiB,
  /** Longer text has to be strict JSON: the lenient parser needs some 32 bytes for each character. */
  looseLiteral: 2 * MiB,
  noteWriteBytes: MiB,
  noteBytes: 8 * MiB,
  /** A larger file is left out of a snapshot. */
  untrackedFileBytes: 5 * MiB,
  trackedFileBytes: 50 * MiB,
  /** How long an agent waits for a snapshot. */
  snapshotMs: 2000,
  httpBodyBytes: 2 * MiB,
  payloadBytes: 64 * MiB,
  page: 8000,
} as const;

export function limitCharacters(name: string, text: string, max: number): void {
  // A character is one or two UTF-16 units, so only lengths in between need counting.
  if (text.length > max && (text.length > 2 * max || [...text].length > max)) {
    throw new TaskkeelError("limit_exceeded", (m) => m.tooLong(name, max));
  }
}

export function limitBytes(name: string, text: string, max: number): void {
  if (text.length > max || (text.length * 3 > max && new TextEncoder().encode(text).length > max)) {
    throw tooLarge(name, max);
  }
}

export function tooLarge(name: string, maxBytes: number): TaskkeelError {
  const size = maxBytes % MiB === 0 ? `${maxBytes / MiB} MiB` : `${maxBytes} B`;
  return new TaskkeelError("limit_exceeded", (m) => m.tooLarge(name, size));
}

export function limitItems(name: string, items: readonly unknown[], max: number): void {
  if (items.length > max) throw new TaskkeelError("limit_exceeded", (m) => m.tooMany(name, items.length, max));
}
