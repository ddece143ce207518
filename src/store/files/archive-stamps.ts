import { writeFileSync } from "node:fs";
import { unlessUnusable } from "../../errors/unusable.js";
import type { Folder } from "../../files/folder.js";

// Listing a large archive takes far longer than searching it. So a writer notes the folder's stamp before and after its
// change. An index that finds its own stamp and the present one in that chain knows that only marked tasks have changed.

const CHAIN_FILE = "state/archive-stamps";
const KEPT_STAMPS = 100;

/** It changes when a task comes or goes. */
export function archiveStamp(folder: Folder): { stamp: string; changedAt: number } {
  const stats = folder.stat("archive");
  return { stamp: `${stats?.ino}@${stats?.ctimeMs}`, changedAt: stats?.ctimeMs ?? 0 };
}

/** The caller holds the lock, and has just changed the archive folder from the stamp `before`. */
export function noteOwnChange(folder: Folder, before: string): void {
  // If this fails, the next query lists the folder.
  unlessUnusable(() => {
    const { stamp, changedAt } = archiveStamp(folder);
    if (stamp === before) return;
    // A clock that ticks in seconds would hide another's change behind this one.
    if (changedAt % 1000 === 0) return;
    const chain = readChain(folder);
    const stamps = [...(chain.at(-1) === before ? chain : [before]), stamp].slice(-KEPT_STAMPS);
    writeFileSync(folder.resolve(CHAIN_FILE), stamps.join(" "));
  });
}

export function hasOnlyOwnChanges(folder: Folder, from: string, to: string): boolean {
  const chain = readChain(folder);
  return chain.at(-1) === to && chain.includes(from);
}

function readChain(folder: Folder): string[] {
  return folder.bytes(CHAIN_FILE)?.toString().split(" ") ?? [];
}
