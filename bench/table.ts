import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { execute, median, time } from "./measure.js";

const startNode = (): string => execute(process.execPath, ["-e", "0"]);

/** The unit for times, in milliseconds. */
export const nodeStart = await time(40, startNode);

export function row(name: string, measured: string, target = "", met?: boolean): void {
  console.log(`| ${name} | ${measured} | ${target} | ${met === undefined ? "" : met ? "met" : "MISSED"} |`);
}

export function timeRow(name: string, milliseconds: number, maxStarts: number, unit = nodeStart): void {
  const starts = milliseconds / unit;
  row(name, `${milliseconds.toFixed(1)} ms, ${starts.toFixed(2)} ×`, `≤ ${maxStarts} ×`, starts <= maxStarts);
}

/** Takes turns with starting Node, so that a busy moment slows both alike. */
export async function processRow(name: string, run: () => unknown, maxStarts: number): Promise<void> {
  const times = { ours: [] as number[], node: [] as number[] };
  for (let n = 0; n < 40; n++) {
    for (const [work, list] of [
      [run, times.ours],
      [startNode, times.node],
    ] as const) {
      const began = performance.now();
      await work();
      list.push(performance.now() - began);
    }
  }
  timeRow(name, median(times.ours), maxStarts, median(times.node));
}

export function tokenRow(name: string, text: string, max: number): void {
  const tokens = encode(text).length;
  row(name, `${tokens} tokens`, `≤ ${max}`, tokens <= max);
}
