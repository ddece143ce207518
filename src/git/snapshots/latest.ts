import { jsonIn } from "../../schema/json.js";
import type { SnapshotRepository } from "./repository.js";
import type { WorkingFile } from "./working-files.js";

export type StoredFile = WorkingFile & { id: string };

/** A checkout's latest snapshot, which spares reading the files that have not changed since. */
export interface Latest {
  tree: string;
  /** The id of each folder, by its path with a slash at the end. */
  folders: Record<string, string>;
  /** Sorted by path. */
  files: StoredFile[];
}

/** A path, and its mode and id in two trees. They are empty where it is missing. */
export type Difference = [path: string, before: string, after: string];

interface Transition {
  from: string;
  to: string;
  differences: Difference[];
}

const KEPT = { transitions: 32, differences: 200 };
const FORMAT = "2";
const NUMBERS = 7;

/** A server takes one snapshot after another, and need not read what it has just written. */
let remembered: { file: string; latest: Latest } | undefined;

/** Its objects are sure to be there only while the ref keeps them. */
export function readLatest(repository: SnapshotRepository): Latest | undefined {
  const tree = repository.read(repository.latestRef)?.toString().trim();
  if (!tree) return undefined;
  if (remembered?.file === repository.folder + repository.cache && remembered.latest.tree === tree)
    return remembered.latest;

  const bytes = repository.read(repository.cache);
  const headEnd = bytes?.indexOf("\n") ?? 0;
  const [format, itsTree, count, length] = bytes?.toString("latin1", 0, headEnd).split(" ") ?? [];
  if (!bytes || format !== FORMAT || itsTree !== tree || bytes.length !== headEnd + 1 + Number(length))
    return undefined;
  const textStart = headEnd + 1 + Number(count) * NUMBERS * 4;
  const numbers = new Int32Array(new Uint8Array(bytes.subarray(headEnd + 1, textStart)).buffer);
  const [folders, ...lines] = bytes.toString("latin1", textStart).split("\0");
  const files = Array.from({ length: Number(count) }, (_, index): StoredFile => {
    const at = (offset: number): number => numbers[index * NUMBERS + offset] ?? 0;
    const [path = "", id = ""] = [lines[index * 2], lines[index * 2 + 1]];
    return {
      path,
      id,
      size: at(0),
      mode: at(1),
      ino: at(2),
      mtime: at(3),
      ctime: at(4),
      isTracked: at(5) > 0,
      isSettled: at(6) > 0,
    };
  });
  const ids = jsonIn(folders ?? "") as Latest["folders"] | undefined;
  return ids && { tree, folders: ids, files };
}

/** The file is a line of heading, the files' numbers, and then text. As JSON it would take several times as long. */
export function writeLatest(repository: SnapshotRepository, latest: Latest): void {
  const { tree, folders, files } = latest;
  const [numbers, lines] = [new Int32Array(files.length * NUMBERS), [JSON.stringify(folders)]];
  files.forEach(({ path, id, size, mode, ino, mtime, ctime, isTracked, isSettled }, index) => {
    numbers.set([size, mode, ino, mtime, ctime, Number(isTracked), Number(isSettled)], index * NUMBERS);
    lines.push(path, id);
  });
  const text = Buffer.from(lines.join("\0"), "latin1");
  const head = Buffer.from(`${FORMAT} ${tree} ${files.length} ${numbers.byteLength + text.length}\n`);
  repository.write(repository.latestRef, `${tree}\n`);
  repository.write(repository.cache, Buffer.concat([head, new Uint8Array(numbers.buffer), text]));
  remembered = { file: repository.folder + repository.cache, latest };
}

/** Notes how a snapshot differs from the one before it, so that git need not be asked. */
export function noteTransition(repository: SnapshotRepository, transition: Transition): void {
  if (transition.differences.length > KEPT.differences) return;
  const transitions = [...readTransitions(repository), transition].slice(-KEPT.transitions);
  repository.write(`${repository.cache}-transitions`, JSON.stringify(transitions));
}

/** How two trees differ, sorted by path, if recent snapshots lead from the one to the other. */
export function notedDifferences(repository: SnapshotRepository, from: string, to: string): Difference[] | undefined {
  const sum = new Map<string, Difference>();
  let reached = to;
  for (const transition of readTransitions(repository).reverse()) {
    if (transition.to !== reached) continue;
    for (const [path, before, after] of transition.differences)
      sum.set(path, [path, before, sum.get(path)?.[2] ?? after]);
    reached = transition.from;
    if (reached === from)
      return [...sum.values()].filter(([, before, after]) => before !== after).sort(([a], [b]) => (a < b ? -1 : 1));
  }
  return undefined;
}

function readTransitions(repository: SnapshotRepository): Transition[] {
  const stored = jsonIn(repository.read(`${repository.cache}-transitions`)?.toString() ?? "[]");
  return Array.isArray(stored) ? stored : [];
}
