import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { STAGE } from "../../src/store/files/layout.js";

/** A folder that lasts as long as the running test. */
export function scratch(files: Record<string, string | Buffer> = {}) {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "taskkeel-")));
  onTestFinished(() => {
    try {
      rmSync(folder, { recursive: true, force: true });
    } catch {
      // Windows keeps a database file until the garbage collector has freed its statements.
    }
  });
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Record<string, string | Buffer>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

export const readFile = (...path: string[]) => readFileSync(join(...path), "utf8");

/** Every file below `folder`, by its path with `/`. A store's stage is left out: it is emptied in the background. */
export function readTree(folder: string, skip?: RegExp): Record<string, string> {
  const below = (prefix: string): string[] =>
    readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
      const path = prefix + entry.name;
      if (entry.isDirectory()) return path.endsWith(STAGE) ? [] : below(`${path}/`);
      return entry.isFile() && !skip?.test(path) ? [path] : [];
    });
  return Object.fromEntries(below("").map((path) => [path, readFile(folder, path)]));
}
