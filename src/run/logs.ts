import { rmSync } from "node:fs";
import { Folder } from "../files/folder.js";
import { encodeKey } from "../store/encoding.js";
import type { Runtime } from "../workspace/context.js";

/** Deletes the logs and the patches of a scope's runs. */
export function eraseRunFiles({ dataRoot, scope }: Pick<Runtime, "dataRoot" | "scope">): void {
  const runs = new Folder(dataRoot, scope ? `state/runs/scope-${encodeKey(scope)}` : "state/runs");
  for (const task of runs.list("", "folders"))
    for (const file of runs.list(task, "files"))
      if (/\.(log|jsonl|patch)$/.test(file)) rmSync(runs.resolve(`${task}/${file}`));
}
