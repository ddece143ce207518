import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { onTestFinished } from "vitest";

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

/** Every file below `folder`, by its path with `/`. */
export function readTree(folder: string, skip?: RegExp): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll("\\", "/"));
  return Object.fromEntries(paths.filter((path) => !skip?.test(path)).map((path) => [path, readFile(folder, path)]));
}
