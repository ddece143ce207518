import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Folder } from "../files/folder.js";
import type { Runtime } from "../workspace/context.js";
import { runsFolder } from "./recorded-runs.js";

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/** Of every task. A patch is somebody's work, and stays. */
export function dropOldLogs(runs: Folder): void {
  const all = runs.describe("");
  const names = existsSync(all) ? readdirSync(all, { recursive: true, encoding: "utf8" }) : [];
  for (const file of names.flatMap((name) => (/\.(log|jsonl)$/.test(name) ? join(all, name) : [])))
    if (Date.now() - statSync(file).mtimeMs > KEPT_MS) rmSync(file);
}

/** Deletes the logs and the patches of a scope's runs. */
export function eraseRunFiles(runtime: Pick<Runtime, "dataRoot" | "scope">): void {
  const runs = runsFolder(runtime);
  for (const task of runs.list("", "folders"))
    for (const file of runs.list(task, "files"))
      if (/\.(log|jsonl|patch)$/.test(file)) rmSync(runs.resolve(`${task}/${file}`));
}
