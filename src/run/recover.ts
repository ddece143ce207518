import { rmSync } from "node:fs";
import { removeCopy, repositoryAt } from "../git/copy.js";
import { WorkingCopy } from "../git/working-copy.js";
import { land } from "./deliver.js";
import { killedRuns, type Leftovers } from "./lock.js";
import type { Run } from "./run.js";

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
  const { checkout, journal } = run;
  if (!checkout) return;
  for (const [folder, work] of Object.entries(copies ?? {})) {
    const repository = repositoryAt(folder);
    const copy = repository && new WorkingCopy(repository, checkout.excluded);
    const isUnsaved = copy && work && work.step !== landed;
    const patch =
      isUnsaved && (await journal.savePatch(work.step, copy, work.base, work.tree ?? (await copy.snapshot())));
    if (patch) run.emit({ type: "changes_recovered", patch, step_id: isOwn ? work.step : undefined });
    await removeCopy(checkout.repository, folder);
  }
}
