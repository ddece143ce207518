import { rmSync } from "node:fs";
import type { Runtime } from "../workspace/context.js";
import { runsFolder } from "./recorded-runs.js";

/** Deletes the logs and the patches of a scope's runs. */
export function eraseRunFiles(runtime: Pick<Runtime, "dataRoot" | "scope">): void {
  const runs = runsFolder(runtime);
  for (const task of runs.list("", "folders"))
    for (const file of runs.list(task, "files"))
      if (/\.(log|jsonl|patch)$/.test(file)) rmSync(runs.resolve(`${task}/${file}`));
}
