import { rmSync } from "node:fs";
import { Folder } from "../files/folder.js";
import { encodeKey } from "../store/encoding.js";
import type { Runtime } from "../workspace/context.js";

/** Deletes the logs of a scope's runs. A patch beside them is somebody's work, and stays. */
export function eraseRunLogs({ dataRoot, scope }: Pick<Runtime, "dataRoot" | "scope">): void {
  const runs = new Folder(dataRoot, scope ? `state/runs/scope-${encodeKey(scope)}` : "state/runs");
  for (const task of runs.list("", "folders"))
    for (const file of runs.list(task, "files")) if (file.endsWith(".log")) rmSync(runs.resolve(`${task}/${file}`));
}
