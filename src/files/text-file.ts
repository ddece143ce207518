import { readFileSync } from "node:fs";
import { parsingFile } from "../errors/errors.js";

const UTF8 = new TextDecoder("utf-8", { fatal: true });

/** A file's UTF-8 text, with `\n` line ends and no byte order mark. */
export function decodeText(file: string, bytes: Buffer): string {
  return plainText(parsingFile(file, () => UTF8.decode(bytes)));
}

export function plainText(text: string): string {
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}

export function readText(file: string): string {
  return decodeText(file, readBytes(file));
}

export function readBytes(file: string): Buffer {
  return parsingFile(file, () => readFileSync(file), "storage_error");
}
