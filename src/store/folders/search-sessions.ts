import { indexTokens } from "../../archive/rules/search.js";
import { isTrailEntry, searchedText } from "../../trail/rules/entry.js";
import type { IndexedEntry } from "../contract/archive.js";
import { sha256 } from "../encoding.js";

/** What an index holds of one session. */
export interface IndexedSession {
  name: string;
  /** The store's own sign of the state of the log. It differs after every change. */
  stamp: string;
  count: number;
  digest: string;
}

interface SessionUpdate extends IndexedSession {
  /** Whether the entries that the index holds of the session stay. */
  keeps: boolean;
  added: { entry: IndexedEntry; time: number; tokens: string[] }[];
}

/** A log that has only grown costs only its new entries. */
export function sessionUpdate(
  { name, stamp }: Pick<IndexedSession, "name" | "stamp">,
  log: readonly unknown[],
  known: IndexedSession | undefined,
): SessionUpdate {
  const entries = log
    .filter(isTrailEntry)
    .map((entry) => ({ session: entry.session, at: entry.at, kind: entry.kind, text: searchedText([entry]) }))
    .filter(({ text }) => text !== "");
  const digestOf = (count: number): string => sha256(JSON.stringify(entries.slice(0, count))).toString("base64");
  const keeps = known !== undefined && known.digest === digestOf(known.count);
  const added = entries
    .slice(keeps ? known.count : 0)
    .map((entry) => ({ entry, time: Date.parse(entry.at), tokens: indexTokens(entry.text) }));
  return { name, stamp, count: entries.length, digest: digestOf(entries.length), keeps, added };
}
