import { createInterface } from "node:readline/promises";
import { invalid } from "../schema/fields.js";
import type { GlobalFlags, Invocation } from "./invocation.js";

export function isInteractive({ json }: GlobalFlags): boolean {
  return process.stdin.isTTY && process.stdout.isTTY && !json;
}

/** `byDefault` is what a bare Enter answers. */
export async function confirm(question: string, byDefault: boolean): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal
    .question(`${question} ${byDefault ? "[Y/n]" : "[y/N]"} `)
    .finally(() => terminal.close());
  return answer.trim() === "" ? byDefault : /^(y|yes|是)$/i.test(answer.trim());
}

/** For what must never happen unasked. With nobody to ask, it takes `--yes`. A refusal is a failure to a script. */
export async function consent({ flags, say }: Invocation, question: string, yes = false): Promise<boolean> {
  if (yes) return true;
  if (!isInteractive(flags)) throw invalid(() => say.needsYes);
  const agrees = await confirm(question, false);
  if (!agrees) process.exitCode = 1;
  return agrees;
}
