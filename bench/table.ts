import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { execute, median, time } from "./measure.js";

const startNode = (): string => execute({ command: process.execPath, args: ["-e", "0"] });

/** In milliseconds, when the bench began. A call or a process times a start of its own beside each sample. */
export const nodeStart = await time(40, startNode);

export function heading(title: string, ...columns: string[]): void {
  console.log(`\n## ${title}\n`);
  line("", ...columns);
  console.log(`${"|---".repeat(columns.length + 1)}|`);
}

export function line(...cells: string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function ms(milliseconds: number): string {
  return `${milliseconds < 20 ? milliseconds.toFixed(1) : Math.round(milliseconds).toLocaleString("en")} ms`;
}

export function times(starts: number): string {
  return `${starts.toFixed(starts < 2 ? 2 : starts < 20 ? 1 : 0)} ×`;
}

export function tokens(text: string): number {
  return encode(text).length;
}

/** In Node starts. Each sample is timed right after a start of Node, so that a busy moment slows both alike. */
export async function inStarts(run: () => unknown): Promise<number> {
  return (await besideNode(run, 1)).starts;
}

/** A sample is the median of `calls` calls. `run` may return what cleans up after it, which is not timed. */
async function besideNode(run: () => unknown, calls: number): Promise<{ starts: number; milliseconds: number }> {
  const samples: { baseline: number; own: number }[] = [];
  await time(40, async () => {
    const baseline = await elapsed(startNode);
    const own: number[] = [];
    while (own.length < calls) own.push(await elapsed(run));
    samples.push({ baseline, own: median(own) });
  });
  return {
    starts: median(samples.map(({ baseline, own }) => own / baseline)),
    milliseconds: median(samples.map(({ own }) => own)),
  };
}

async function elapsed(run: () => unknown): Promise<number> {
  const began = performance.now();
  const cleanUp = await run();
  const milliseconds = performance.now() - began;
  if (typeof cleanUp === "function") await cleanUp();
  return milliseconds;
}

/** For a call to a running server, which is sampled five calls at a time. */
export function callRow(name: string, run: () => unknown): Promise<void> {
  return startsRow(name, run, 5);
}

export function processRow(name: string, run: () => unknown): Promise<void> {
  return startsRow(name, run, 1);
}

async function startsRow(name: string, run: () => unknown, calls: number): Promise<void> {
  const { starts, milliseconds } = await besideNode(run, calls);
  line(name, `${times(starts)} (${ms(milliseconds)})`);
}
