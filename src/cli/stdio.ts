import { readSync, writeSync } from "node:fs";
import { parsingFile } from "../errors/errors.js";
import { LIMITS, tooLarge } from "../errors/limits.js";
import { PayloadBuffer } from "../hosts/hooks/payload-buffer.js";
import { namesIn, TOO_LARGE_KEY } from "../hosts/hooks/unreadable-payload.js";

// By descriptor, because setting up `process.stdin` and `process.stdout` would take a hook longer than its work does.

const CHUNK_BYTES = 64 * 1024;

export async function readStdin(): Promise<string> {
  const input = await collectStdin(false);
  if (input.isTooLarge) throw tooLarge("stdin", LIMITS.payloadBytes);
  return parsingFile("stdin", () => new TextDecoder("utf-8", { fatal: true }).decode(input.bytes), "invalid_argument");
}

/** A hook's payload. The Plan gate has to answer even one that is too large, or is not UTF-8. */
export async function readPayload(): Promise<string> {
  const input = await collectStdin(true);
  const text = new TextDecoder().decode(input.bytes);
  return input.isTooLarge ? JSON.stringify({ ...namesIn(text), [TOO_LARGE_KEY]: true }) : text;
}

async function collectStdin(toItsEnd: boolean): Promise<PayloadBuffer> {
  const input = new PayloadBuffer();
  while (toItsEnd || !input.isTooLarge) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const length = await whenReady(() => readSync(0, chunk));
    if (length === 0) break;
    input.add(chunk.subarray(0, length));
  }
  return input;
}

export async function writeStdout(text: string): Promise<void> {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) done += await whenReady(() => writeSync(1, bytes, done));
}

/** A parent may hand over a descriptor that does not block, and Windows reports the end of a pipe as an error. */
async function whenReady(transfer: () => number): Promise<number> {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw error;
      await new Promise((resolve) => setTimeout(resolve, 1));
    }
  }
}
