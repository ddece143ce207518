import { TaskkeelError } from "./errors.js";

const MiB = 1024 * 1024;

/** Text is counted in characters, unless the name says bytes. */
export const LIMITS = {
  todos: 200,
  /** Not a refusal: above this, a reply advises splitting the task. */
  advisedTodos: 20,
  todo: 2000,
  check: 500,
  title: 200,
  rules: 20,
  rule: 300,
  tags: 50,
  tag: 100,
  cwd: 1000,
  keyword: 500,
  /** A slug, checkpoint, template or file name. File systems allow 255 bytes, and a slug may gain a suffix. */
  nameBytes: 240,
  /** A scope or a session. */
  key: 200,
  /** A list that arrives as text: room for the largest list allowed, escaped twice. */
  listText: 4 * MiB,
  noteWriteBytes: MiB,
  noteBytes: 8 * MiB,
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
