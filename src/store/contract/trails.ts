import type { TrailEntry, TrailInfo } from "../../trail/rules/entry.js";

/** A trail is named by its slug. An entry that cannot be read is skipped. */
export interface TrailStore {
  /** Newest first. */
  listTrails(): Promise<TrailInfo[]>;
  /** Oldest first. */
  readTrail(slug: string): Promise<TrailEntry[]>;
  /** Costs the same however long the trail is. The entries need not survive a power cut. */
  appendToTrail(slug: string, entries: readonly TrailEntry[]): Promise<void>;
  /** With no entries, it deletes the trail. */
  replaceTrail(slug: string, entries: readonly TrailEntry[]): Promise<void>;
}
