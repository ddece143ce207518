import type { Outcome } from "../../events/agent-event.js";
import { isRecord } from "../../schema/fields.js";
import { fnv1a } from "../../text/hash.js";

/** One thing that happened in a session. Its text has been cut to size and masked. */
export type TrailFact =
  /**
   * The user's own words. `question` is what a short answer, or one given through a question tool, replies to. `refused` is
   * the call or plan that they turned down, with these words or with none.
   */
  | { kind: "message"; text: string; question?: string; refused?: string }
  /** The agent's words, a subagent's result, and the host's summary at a compaction. */
  | { kind: "reply"; text: string }
  | { kind: "result"; text: string }
  | { kind: "summary"; text: string }
  /** A turn was cut short: by `error`, or else by the user. */
  | { kind: "stopped"; error?: string }
  /** A plan that the user approved. */
  | { kind: "plan"; text: string }
  /** The agent's own todo list at the end of an imported session. A live one is mirrored into a task instead. */
  | { kind: "todos"; text: string }
  /** `path` is relative to the project, unless the file lies outside it. */
  | { kind: "edit"; path: string }
  /** `output` is the end of it. A run that is no `test` builds or lints. `program` is the one that did so. */
  | { kind: "run"; command: string; outcome: Outcome; output: string; test?: boolean; program?: string }
  | { kind: "commit"; subject: string; hash?: string }
  /** A push, a merge or the like, or the name of a tool that changes something other than a file. Only a failure has `output`. */
  | { kind: "action"; command: string; outcome: Outcome; output: string }
  /** The session started a task, or took one up. */
  | { kind: "task"; slug: string };

export type TimedFact = TrailFact & { at?: string };

/** `task` is the id of the task that the session had open. */
export type TrailEntry = TrailFact & { at: string; session: string; task?: string };

export type EntryOf<Kind extends TrailFact["kind"]> = Extract<TrailEntry, { kind: Kind }>;

export type SpokenEntry = Extract<TrailEntry, { text: string }>;

/** `updated_at` is the time of its last entry. */
export interface TrailInfo {
  slug: string;
  updated_at: string;
}

/** Holds an archived task's part of the trail, in the task's folder. */
export const TRAIL_FILE = "trail.jsonl";

/** A trail is deleted this long after its last entry, unless it holds work on a task that is still open. */
export const TRAIL_LIFETIME_DAYS = 30;

const REQUIRED_TEXTS: Record<TrailFact["kind"], string[]> = {
  message: ["text"],
  reply: ["text"],
  result: ["text"],
  summary: ["text"],
  stopped: [],
  plan: ["text"],
  todos: ["text"],
  edit: ["path"],
  run: ["command", "outcome", "output"],
  commit: ["subject"],
  action: ["command", "outcome", "output"],
  task: ["slug"],
};

/** The name under which a session's trail is stored and read, such as `trail-3fa9c01b2e`. */
export function trailSlug(session: string): string {
  const hash = fnv1a(session);
  const folded = BigInt.asUintN(40, hash ^ (hash >> 24n));
  return `trail-${folded.toString(16).padStart(10, "0")}`;
}

export function isTrailSlug(name: string): boolean {
  return /^trail-[\da-f]{10}$/.test(name);
}

/** False for a line that was mangled by hand, or is of a kind that a later version added. */
export function isTrailEntry(value: unknown): value is TrailEntry {
  if (!isRecord(value) || !Object.hasOwn(REQUIRED_TEXTS, String(value.kind))) return false;
  const required = ["at", "session", ...REQUIRED_TEXTS[value.kind as TrailFact["kind"]]];
  return (
    required.every((key) => typeof value[key] === "string") &&
    ["question", "refused", "error", "hash"].every((key) => typeof (value[key] ?? "") === "string") &&
    !Number.isNaN(Date.parse(String(value.at)))
  );
}

export function entriesOf<Kind extends TrailFact["kind"]>(entries: readonly TrailEntry[], kind: Kind): EntryOf<Kind>[] {
  return entries.filter((entry): entry is EntryOf<Kind> => entry.kind === kind);
}

/** All that a search can find in a trail. */
export function searchedText(entries: readonly TrailEntry[]): string {
  const texts = entries.map((entry) => {
    if (entry.kind === "edit") return entry.path;
    if ("command" in entry) return `${entry.command}\n${entry.output}`;
    if (entry.kind === "commit") return `${entry.hash ?? ""} ${entry.subject}`;
    if (entry.kind === "task" || entry.kind === "stopped") return "";
    return entry.kind === "message" && entry.question ? `${entry.question} ${entry.text}` : entry.text;
  });
  return [...new Set(texts)].join("\n");
}

/**
 * A task's part of one session's trail: what happened while the task was open, and what led up to it. The request for
 * a task comes before the task does.
 */
export function partForTask(entries: readonly TrailEntry[], task: string): TrailEntry[] {
  let owner: string | undefined;
  const isOwn = (entry: TrailEntry): boolean => {
    owner = entry.task ?? owner;
    return owner === task;
  };
  return entries.toReversed().filter(isOwn).reverse();
}

/** Whether a message is only a greeting, a bare command or a word to go on. */
export function saysLittle(message: string): boolean {
  return /^(?:\/\S+|hi|hey|hello|thanks|thank you|ok|test|你好|谢谢|(?:ok,? |please )?(?:carry on|continue|go on|keep going)|继续|where were we)[\s.!?。！]*$/i.test(
    message,
  );
}

/** What the work is for: the first message that says something. */
export function requestIn(entries: readonly TrailEntry[]): EntryOf<"message"> | undefined {
  const messages = entriesOf(entries, "message").filter(({ refused }) => refused === undefined);
  return messages.find(({ text }) => !saysLittle(text)) ?? messages[0];
}
