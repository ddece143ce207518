import { rmSync } from "node:fs";
import { removeCopy, repositoryAt } from "../git/copy.js";
import { land } from "./deliver.js";
import { killedRuns, type Leftovers } from "./lock.js";
import type { Run } from "./run.js";
import { WorkingCopy } from "./working-copy.js";

/** Finishes what killed runs in this checkout were handing over, and saves the work in their copies. */
export async function recoverKilledRuns(run: Run): Promise<void> {
  for (const { lock, task, landing, copies } of await killedRuns(run.locks)) {
    const isOwn = task === run.task.id;
    const hasLanded = isOwn && landing && run.checkout && (await land(run, run.checkout, landing));
    await clearCopies(run, copies, isOwn, hasLanded ? landing.id : undefined);
    rmSync(lock);
  }
}

/**
 * Removes copies, and first saves their work, unless it is that of the step that has `landed`. If it `isOwn`, the
 * step's next attempt goes on with that.
 */
export async function clearCopies(run: Run, copies: Leftovers["copies"], isOwn = true, landed?: number): Promise<void> {
  const { checkout, files } = run;
  if (!checkout) return;
  for (const [folder, work] of Object.entries(copies ?? {})) {
    const repository = repositoryAt(folder);
    const copy = repository && new WorkingCopy(folder, repository, checkout.excluded);
    const isUnsaved = copy && work && work.step !== landed;
    const changes = isUnsaved && (await copy.changesBetween(work.base, work.tree ?? (await copy.snapshot())));
    const patch = changes && files.savePatch(work.step, changes.patch);
    if (patch) run.emit({ type: "changes_recovered", patch, step_id: isOwn ? work.step : undefined });
    await removeCopy(checkout.repository, folder);
  }
}
