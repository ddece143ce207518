import { readSync, writeSync } from "node:fs";
import { parsingFile } from "../core/errors.js";
import { LIMITS, tooLarge } from "../core/limits.js";

// By descriptor, because setting up `process.stdin` and `process.stdout` would take a hook longer than its work does.

const CHUNK_BYTES = 64 * 1024;

export async function readStdin(): Promise<string> {
  const chunks: Buffer[] = [];
  for (let size = 0; size <= LIMITS.payloadBytes; ) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const length = await whenReady(() => readSync(0, chunk));
    if (length === 0) {
      const decode = (): string => new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
      return parsingFile("stdin", decode, "invalid_argument");
    }
    chunks.push(chunk.subarray(0, length));
    size += length;
  }
  throw tooLarge("stdin", LIMITS.payloadBytes);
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
