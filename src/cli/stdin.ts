import { parsingFile } from "../core/errors.js";
import { LIMITS, tooLarge } from "../core/limits.js";

export async function readStdin(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > LIMITS.payloadBytes) throw tooLarge("stdin", LIMITS.payloadBytes);
    chunks.push(chunk);
  }
  return parsingFile(
    "stdin",
    () => new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks)),
    "invalid_argument",
  );
}
