import { LIMITS } from "../../errors/limits.js";
import { KEPT_AT_EACH_END } from "./unreadable-payload.js";

/** Collects one payload. Past the limit it keeps only the two ends, so any size takes no more memory. */
export class PayloadBuffer {
  #chunks: Buffer[] = [];
  #size = 0;
  #start: Buffer | undefined;

  add(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#size += chunk.length;
    if (!this.isTooLarge) return;
    this.#start ??= Buffer.concat(this.#chunks, KEPT_AT_EACH_END);
    this.#chunks = [Buffer.concat(this.#chunks.slice(-2)).subarray(-KEPT_AT_EACH_END)];
  }

  get isTooLarge(): boolean {
    return this.#size > LIMITS.payloadBytes;
  }

  /** All of it, or else its start and its end. */
  get bytes(): Buffer {
    return Buffer.concat(this.#start ? [this.#start, ...this.#chunks] : this.#chunks);
  }
}
