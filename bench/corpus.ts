import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { en } from "../src/core/messages/en.js";
import { encodeTask } from "../src/core/state-format.js";
import { TASK_FILES, type Task } from "../src/core/task.js";
import { workOrder } from "../src/core/work-order.js";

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

/** Fills a root with archived tasks of 8 todos and 240 words of notes, whose words follow Zipf's law. */
export function writeArchive(root: string, count: number): void {
  let seed = 1;
  const random = (): number => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const words = (length: number): string =>
    Array.from({ length }, () => word(Math.floor(VOCABULARY ** random()))).join(" ");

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
    const folder = join(root, "archive", task.slug);
    mkdirSync(folder, { recursive: true });
    const note = (): string => `${words(40)}\n\n${words(40)}\n`;
    const files = {
      state: encodeTask(task),
      work_order: workOrder(task, en),
      progress: `[${finished}] task archived\n`,
      research: note(),
      design: note(),
      note: note(),
    };
    for (const [name, text] of Object.entries(files))
      writeFileSync(join(folder, TASK_FILES[name as keyof typeof files]), text);
  }
}
