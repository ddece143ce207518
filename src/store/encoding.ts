import { isDeviceName } from "../text/names.js";

const MAX_ENCODED_BYTES = 160;

/**
 * A file name for any text, such as a scope. Different texts get different names, even where the file system ignores
 * case or normalises Unicode: all but lower-case letters, digits, `_`, `-` and Chinese characters is percent-encoded.
 */
export function encodeKey(key: string): string {
  const percent = (character: string): string => Buffer.from(character).toString("hex").replace(/../g, "%$&");
  const encoded = key.replace(/[^a-z0-9_\u4e00-\u9fff-]/gu, percent);
  if (isDeviceName(encoded)) return encoded.replace(/^./, percent);
  if (Buffer.byteLength(encoded) <= MAX_ENCODED_BYTES) return encoded;
  return `${encoded.slice(0, 30)}~${sha256(key).toString("hex")}`;
}

export function sha256(text: string): Buffer {
  // Loaded by need: it would cost every hook process some milliseconds.
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(text).digest();
}

/** The text that `encodeKey` gave this name, if it can be told. */
export function decodeKey(name: string): string | undefined {
  const key = new URLSearchParams(`key=${name}`).get("key") ?? "";
  return encodeKey(key) === name ? key : undefined;
}
