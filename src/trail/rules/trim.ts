import type { TrailEntry } from "./entry.js";

const ALWAYS_KEPT_NEWEST = 20;
/** A longer message is mostly a pasted log. */
const TYPED_MESSAGE_LENGTH = 2000;

export function storedBytes(entry: object): number {
  return new TextEncoder().encode(JSON.stringify(entry)).length + 1;
}

/** The entries most worth keeping, in their order. Old runs and repeated edits go first, and the user's words last. */
export function trimTrail(entries: readonly TrailEntry[], maxBytes: number): TrailEntry[] {
  const firstMessage = entries.find(({ kind }) => kind === "message");
  const lastTest = entries.findLast((entry) => entry.kind === "run" && entry.test);
  const lastEdits = new Map(entries.flatMap((entry) => (entry.kind === "edit" ? [[entry.path, entry]] : [])));
  const rank = (entry: TrailEntry, age: number): number => {
    if (entry === firstMessage || entry === lastTest) return 0;
    if (age < ALWAYS_KEPT_NEWEST || entry.kind === "task") return 1;
    if (entry.kind === "message") return entry.text.length <= TYPED_MESSAGE_LENGTH ? 2 : 4;
    if (entry.kind === "reply") return entries[entries.length - age]?.kind === "message" ? 3 : 4;
    if (entry.kind === "edit") return lastEdits.get(entry.path) === entry ? 3 : 6;
    return entry.kind === "run" ? 5 : 3;
  };

  const ranked = entries.toReversed().map((entry, age) => ({ entry, rank: rank(entry, age) }));
  const kept = new Set<TrailEntry>();
  let left = maxBytes;
  for (const { entry } of ranked.sort((a, b) => a.rank - b.rank)) {
    const bytes = storedBytes(entry);
    if (bytes > left) continue;
    left -= bytes;
    kept.add(entry);
  }
  return entries.filter((entry) => kept.has(entry));
}
