import { renameSync } from "node:fs";
import { hasCode } from "./error-code.js";

const ATTEMPTS = 20;
const REFUSED_FOR_NOW = ["EPERM", "EACCES", "EBUSY"];

/**
 * Windows refuses a rename while any program, a virus scanner or one of our own readers, has the file open. So there it
 * is tried again for about a second.
 */
export function rename(from: string, to: string): void {
  for (let attempt = 1; ; attempt++) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      const mayPass = process.platform === "win32" && hasCode(error, ...REFUSED_FOR_NOW);
      if (!mayPass || attempt === ATTEMPTS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, attempt * 5);
    }
  }
}
