import type { Folder } from "../../files/folder.js";
import { fromJsonLines, toJsonLines } from "../../schema/json-lines.js";
import { isTrailEntry, isTrailSlug, newestFirst, type TrailEntry, type TrailInfo } from "../../trail/rules/entry.js";
import type { TrailStore } from "../contract/trails.js";
import type { Draft } from "./draft.js";
import { TRAILS_FOLDER } from "./layout.js";

// A trail is a file of JSON lines. Its time of modification is that of its last entry, so listing reads no file.

const fileOf = (slug: string): string => `${TRAILS_FOLDER}/${slug}.jsonl`;

export function trailStore(draft: Draft, disk: Folder): TrailStore {
  return {
    listTrails: async () => listTrails(draft, disk),
    readTrail: async (slug) => readTrail(draft, slug),
    appendToTrail: async (slug, entries) => appendToTrail(draft, slug, entries),
    replaceTrail: async (slug, entries) => replaceTrail(draft, slug, entries),
  };
}

function listTrails(draft: Draft, disk: Folder): TrailInfo[] {
  const files = new Set([...draft.list(TRAILS_FOLDER, "files"), ...draft.appends.keys()]);
  const slugs = new Set([...files].map((file) => file.replace(/^.*\/|\.jsonl$/g, "")).filter(isTrailSlug));
  return newestFirst(
    [...slugs].flatMap((slug) => {
      // `mtime` would cut off a fraction, and a file system's time may lie just below the one that was set.
      const stored = disk.stat(fileOf(slug))?.mtimeMs;
      const updated_at = draft.appends.get(fileOf(slug))?.at ?? (stored && new Date(Math.round(stored)).toISOString());
      return updated_at ? { slug, updated_at } : [];
    }),
  );
}

function readTrail(draft: Draft, slug: string): TrailEntry[] {
  const appended = Buffer.from(draft.appends.get(fileOf(slug))?.lines ?? "");
  return [draft.bytes(fileOf(slug)), appended].flatMap((bytes) => fromJsonLines(bytes)).filter(isTrailEntry);
}

function appendToTrail(draft: Draft, slug: string, entries: readonly TrailEntry[]): void {
  const at = entries.at(-1)?.at;
  if (at === undefined) return;
  // A root that someone named may lie in a repository, and have no ignore file of its own.
  if (!draft.exists(`${TRAILS_FOLDER}/.gitignore`)) draft.inPlace.set(`${TRAILS_FOLDER}/.gitignore`, "*\n");
  draft.appends.set(fileOf(slug), { lines: (draft.appends.get(fileOf(slug))?.lines ?? "") + toJsonLines(entries), at });
}

function replaceTrail(draft: Draft, slug: string, entries: readonly TrailEntry[]): void {
  if (entries.length === 0) {
    draft.remove(fileOf(slug));
    return;
  }
  draft.appends.delete(fileOf(slug));
  draft.write(fileOf(slug), toJsonLines(entries.slice(0, -1)));
  appendToTrail(draft, slug, entries.slice(-1)); // This sets the file's time.
}
