import type { Messages } from "../../messages/index.js";
import { joinLines, oneLine } from "../../text/lines.js";
import { type EntryOf, entriesOf, type TrailEntry } from "../../trail/rules/entry.js";
import { describeEntry } from "../../trail/rules/render.js";
import { type FileList, foldByFolder } from "./file-list.js";
import { currentResults } from "./test-runs.js";

/** Entries, and the arguments with which `task_archive` reads all of them. */
export interface Trail {
  entries: readonly TrailEntry[];
  slug: string;
  file?: string;
}

/** How many characters of an entry's text the brief shows. */
const LENGTH = { short: 300, excerpt: 160, long: 700, end: 3000, failure: 400, success: 100, commit: 100 };
/** Most long messages are pasted logs or reviews. Past this many of the newest, they count among the extras. */
const EXCERPTS = 3;
const OTHER_RUNS = 2;
const COMMITS = 3;
const FILES_SHARE = 0.2;

/**
 * The trail for a brief, in at most `maxChars`. What is chosen first is kept when room runs out: the first and the
 * newest message, the last test runs, the other messages from the newest back, and the files. `withExtras` then adds a
 * plan, commits and more of long messages, which rank below a task's todos and notes.
 */
export function trailBrief(trail: Trail, maxChars: number, m: Messages, withExtras = true): string {
  const { entries } = trail;
  const messages = withoutRepeats(entriesOf(entries, "message"));
  const runs = entriesOf(entries, "run");
  const paths = [
    ...new Set(
      entriesOf(entries, "edit")
        .reverse()
        .map(({ path }) => path),
    ),
  ];
  const selection = new Selection(entries, m);
  const footer = (files: number): string | undefined => leftOut(trail, selection, paths.length - files, m);
  selection.room = maxChars - joinLines(m.trail.label, footer(0)).length;

  const ends = new Set([messages.at(-1), messages[0]].filter((message) => message !== undefined));
  const share = Math.floor(selection.room / 4);
  for (const message of ends) selection.add(message, Math.max(60, Math.min(LENGTH.short, share)));
  for (const run of new Set([runs.findLast(({ test }) => test), runs.at(-1)])) {
    if (!run) continue;
    const length = Math.min(run.outcome === "success" ? LENGTH.success : LENGTH.failure, share);
    if (!selection.add(run, length)) selection.add(run, 0);
  }
  const otherRuns = currentResults(runs).filter((run) => !selection.has(run));
  for (const run of otherRuns.slice(0, OTHER_RUNS)) selection.add(run, 0);

  // One line of files says more than the oldest few messages would, so those cannot take all of its room.
  const filesIn = (room: number): FileList => foldByFolder(paths, room - m.trail.files("").length - 1);
  const reserved = paths.length > 0 ? m.trail.files(filesIn(selection.room * FILES_SHARE).text).length + 1 : 0;
  selection.room -= reserved;
  let excerpts = 0;
  for (const message of messages.toReversed().filter((each) => !selection.has(each))) {
    const isShort = message.text.length <= LENGTH.short;
    if (!isShort && ++excerpts > EXCERPTS) continue;
    if (!selection.add(message, isShort ? LENGTH.short : LENGTH.excerpt)) break;
  }
  selection.room += reserved;
  const files = filesIn(selection.room);
  const filesLine = files.count > 0 ? m.trail.files(files.text) : undefined;
  if (filesLine) selection.room -= filesLine.length + 1;
  if (withExtras) addExtras(selection, entries, messages);

  const body = joinLines(...selection.lines(), filesLine);
  if (body) return joinLines(m.trail.label, body, footer(files.count));
  const missing = footer(0);
  return missing ? `[Taskkeel] ${missing}` : "";
}

function addExtras(
  selection: Selection,
  entries: readonly TrailEntry[],
  messages: readonly EntryOf<"message">[],
): void {
  for (const plan of entriesOf(entries, "plan").slice(-1))
    if (!selection.add(plan, LENGTH.long)) selection.add(plan, LENGTH.excerpt);
  const long = messages.filter(({ text }) => text.length > LENGTH.short).reverse();
  const ends = long.filter((message) => message === messages[0] || message === messages.at(-1));
  for (const message of ends) selection.add(message, LENGTH.long);
  // A constraint may stand anywhere in a request. What is longer still is a paste, of which the two ends are enough.
  for (const message of ends) if (message.text.length <= LENGTH.end) selection.add(message, LENGTH.end);
  for (const message of long) if (!selection.has(message) && !selection.add(message, LENGTH.excerpt)) break;

  for (const commit of entriesOf(entries, "commit").slice(-COMMITS).reverse()) selection.add(commit, LENGTH.commit);
}

/** Of several "continue", the newest is enough. The first message always stays. */
function withoutRepeats(messages: readonly EntryOf<"message">[]): EntryOf<"message">[] {
  const key = ({ question, text }: EntryOf<"message">): string => `${question}\n${text}`;
  const newest = new Map(messages.map((message) => [key(message), message]));
  return messages.filter((message, index) => index === 0 || newest.get(key(message)) === message);
}

/** The entries chosen so far, each with its line. */
class Selection {
  /** In characters. */
  room = 0;
  readonly #entries: readonly TrailEntry[];
  readonly #m: Messages;
  readonly #lastEdit: number;
  readonly #chosen = new Map<TrailEntry, { line: string; length: number }>();

  constructor(entries: readonly TrailEntry[], m: Messages) {
    this.#entries = entries;
    this.#m = m;
    this.#lastEdit = entries.findLastIndex(({ kind }) => kind === "edit");
  }

  /** Adds an entry with `length` characters of its text, or lengthens it to that, if there is room. */
  add(entry: TrailEntry, length: number): boolean {
    const stale = entry.kind === "run" && this.#entries.lastIndexOf(entry) < this.#lastEdit;
    const described = describeEntry(entry, this.#m, length);
    const line = `- ${stale ? described.replace(/$/m, this.#m.aside(this.#m.trail.editedSince)) : described}`;
    const cost = line.length - (this.#chosen.get(entry)?.line.length ?? -1);
    if (cost > this.room) return false;
    this.room -= cost;
    this.#chosen.set(entry, { line, length });
    return true;
  }

  has(entry: TrailEntry): boolean {
    return this.#chosen.has(entry);
  }

  isWhole(entry: TrailEntry): boolean {
    const length = this.#chosen.get(entry)?.length;
    return length !== undefined && (!("text" in entry) || oneLine(entry.text).length <= length);
  }

  /** In the order in which things happened. */
  lines(): string[] {
    return this.#entries.flatMap((entry) => this.#chosen.get(entry)?.line ?? []);
  }
}

function leftOut({ entries, slug, file }: Trail, selection: Selection, files: number, m: Messages): string | undefined {
  const missing = (kind: TrailEntry["kind"]): number =>
    entriesOf(entries, kind).filter((entry) => !selection.isWhole(entry)).length;
  const counts = {
    message: missing("message"),
    plan: missing("plan"),
    run: missing("run"),
    commit: missing("commit"),
    edit: files,
  };
  const parts = Object.entries(counts).flatMap(([kind, count]) =>
    count > 0 ? `${m.trail.kinds[kind as keyof typeof counts]} ${count}` : [],
  );
  return parts.length > 0 ? m.trail.leftOut(parts, m.trail.howToRead(slug, file)) : undefined;
}
