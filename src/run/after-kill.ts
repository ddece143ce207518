import { checkoutAt } from "../git/checkout.js";
import { SnapshotRepository } from "../git/snapshots/repository.js";
import { runWatchdog } from "../process/watchdog.js";
import { readLock, writeLock } from "./lock.js";

/**
 * The watchdog's process. Once it has ended the agents of a killed run, it notes the code that they left, so that the
 * next run can tell their work from what the user has done since. A run that has put its steps in order leaves no `lock`.
 */
export async function watchOverRun(lock: string, tag: string): Promise<void> {
  await runWatchdog(tag);
  const leftovers = readLock(lock);
  const checkout = leftovers.checkout && checkoutAt(leftovers.checkout.top);
  if (!checkout) return;
  const { WorkingCopy } = await import("./working-copy.js");
  const copy = new WorkingCopy(checkout.top, new SnapshotRepository(checkout), leftovers.checkout?.excluded ?? []);
  writeLock(lock, { ...leftovers, tree: await copy.snapshot() });
}
