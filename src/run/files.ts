import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { maskSecrets } from "../secrets/mask.js";

const LOG_DAYS = 30;
const DAY_MS = 24 * 60 * 60 * 1000;

/** The logs of a task's attempts, and the changes that were set aside. They stay on this machine, whatever the store. */
export class RunFiles {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  /** Returns the file's path. */
  async saveLog(step: number, text: string): Promise<string> {
    return this.#write((n) => `step-${step}-attempt-${n}.log`, await maskSecrets(text));
  }

  savePatch(step: number, patch: Buffer): string {
    return this.#write((n) => `step-${step}-changes-${n}.patch`, patch);
  }

  /** Of every task. A patch is somebody's work, and stays. */
  dropOldLogs(): void {
    const all = dirname(this.folder);
    const names = existsSync(all) ? readdirSync(all, { recursive: true, encoding: "utf8" }) : [];
    for (const file of names.flatMap((name) => (/\.(log|jsonl)$/.test(name) ? join(all, name) : [])))
      if (Date.now() - statSync(file).mtimeMs > LOG_DAYS * DAY_MS) rmSync(file);
  }

  #write(nameOf: (n: number) => string, content: string | Buffer): string {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    let n = 1;
    while (existsSync(join(this.folder, nameOf(n)))) n++;
    const file = join(this.folder, nameOf(n));
    // A patch is about to be the only copy of its changes.
    writeFileSync(file, content, { mode: 0o600, flush: Buffer.isBuffer(content) });
    return file;
  }
}
