import { accessSync, constants, existsSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Folder } from "../../files/folder.js";
import type { StoreProblem } from "../store.js";
import { scopeFolder } from "./layout.js";

const PROBE_BYTES = 64 * 1024;

export async function diagnose(root: string, scope: string): Promise<StoreProblem[]> {
  const folder = scopeFolder(root, scope);
  const checks: [StoreProblem["cause"], () => void][] = [
    ["permissions", () => writtenPaths(folder).forEach(requireWritable)],
    ["disk_full", () => requireRoom(folder)],
  ];
  const problems: StoreProblem[] = [];
  for (const [cause, check] of checks) {
    try {
      check();
    } catch (error) {
      problems.push({ cause, error });
    }
  }
  return problems;
}

/** What an ordinary change writes to. */
function writtenPaths(folder: Folder): string[] {
  const tasks = folder.list("open", "folders").map((slug) => `open/${slug}`);
  const state = [...folder.list("state", "files"), ...folder.list("state", "folders")].map((name) => `state/${name}`);
  return ["", "current", "open", "archive", "state", ...tasks, ...state].map((path) =>
    nearestExisting(folder.describe(path)),
  );
}

function requireWritable(path: string): void {
  accessSync(path, constants.W_OK);
}

/** Only a write tells, since a quota does not show in the free space. */
function requireRoom(folder: Folder): void {
  const file = join(nearestExisting(folder.describe("state")), `.taskkeel-probe-${process.pid}`);
  try {
    writeFileSync(file, Buffer.alloc(PROBE_BYTES), { flush: true });
  } catch (error) {
    if (!["EACCES", "EPERM", "EROFS"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
  } finally {
    if (existsSync(file)) rmSync(file);
  }
}

function nearestExisting(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}
