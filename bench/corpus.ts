import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { MESSAGES } from "../src/messages/index.js";
import { encodeTask } from "../src/task/rules/state-format.js";
import { TASK_FILES, type Task } from "../src/task/rules/task.js";
import { workOrder } from "../src/task/rules/work-order.js";

export const STEPS = [
  "Reproduce the duplicate charge",
  "Trace the retry path in the worker",
  "Add an idempotency key to payments",
  "Backfill keys for open invoices",
  "Reject repeated keys in the API",
  "Cover retries with tests",
  "Load-test the checkout flow",
  "Update the runbook",
  "Roll out behind a flag",
  "Remove the old retry code",
];
export const START = { action: "start", title: "Stop duplicate charges", todos: STEPS };

const VOCABULARY = 20_000;

/** The nth commonest word of a made-up language. Every fifth is Chinese. */
export function word(rank: number): string {
  if (rank % 5 === 0) return String.fromCodePoint(0x4e00 + (rank % 2003), 0x5a00 + (rank % 1999));
  return Array.from(((rank * 2654435761) % 308915776).toString(26).padStart(6, "0"), (digit) =>
    String.fromCharCode(97 + Number.parseInt(digit, 26)),
  ).join("");
}

export const SEARCHES = {
  "a rare word": word(9001),
  "two words": `${word(51)} ${word(203)}`,
  Chinese: word(300),
  "the commonest word": word(1),
};

export interface Finished {
  task: Task;
  /** By file name. */
  files: Record<string, string>;
}

/** Always the same finished tasks, of 8 todos and 240 words of notes, whose words follow Zipf's law. */
export function* finishedTasks(count: number): Generator<Finished> {
  let seed = 1;
  const random = (): number => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const words = (length: number): string =>
    Array.from({ length }, () => word(Math.floor(VOCABULARY ** random()))).join(" ");
  const note = (): string => `${words(40)}\n\n${words(40)}\n`;

  for (let n = 0; n < count; n++) {
    const finished = new Date(Date.UTC(2020, 0) + n * 1_800_000).toISOString();
    const task: Task = {
      id: `id-${n}`,
      slug: `${finished.slice(0, 10)}_task-${n}`,
      place: "archive",
      title: words(5),
      tags: [words(1)],
      cwd: "",
      rules: [words(8)],
      todos: Array.from({ length: 8 }, (_, index) => ({ id: index + 1, content: words(6), status: "completed" })),
      next_id: 9,
      finished_at: finished,
    };
    const files = {
      [TASK_FILES.state]: encodeTask(task),
      [TASK_FILES.work_order]: workOrder(task, MESSAGES.en),
      [TASK_FILES.progress]: `[${finished}] task archived\n`,
      [TASK_FILES.research]: note(),
      [TASK_FILES.design]: note(),
      [TASK_FILES.note]: note(),
    };
    yield { task, files };
  }
}

export function writeArchive(root: string, count: number): void {
  for (const { task, files } of finishedTasks(count)) {
    for (const [name, text] of Object.entries(files)) writeFile(join(root, "archive", task.slug, name), text);
  }
}

export function writeFile(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** A list of `count` todos, with the nth in progress. */
export function todoList(count: number, current = 0): { content: string; status: string }[] {
  return Array.from({ length: count }, (_, index) => ({
    content: `${STEPS[index % STEPS.length]}${index < STEPS.length ? "" : ` (${index + 1})`}`,
    status: index === current % count ? "in_progress" : "pending",
  }));
}
