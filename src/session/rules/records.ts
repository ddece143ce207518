import type { SessionState } from "./state.js";

/**
 * A session is stored as two records. `sessions` must not be lost. `memories` changes with most events, and losing it
 * costs a repeated line at most. This table gives each field's record, and its key there, which is part of the format.
 */
const STORED_AS = {
  task: ["sessions", "task"],
  cleared: ["sessions", "cleared"],
  nativeTodos: ["sessions", "native"],
  pendingPlan: ["sessions", "plan"],
  lastSent: ["memories", "told"],
  lastRead: ["memories", "known"],
  mergeBase: ["memories", "mergeBase"],
  unreadNotes: ["memories", "unreadNotes"],
  announcedMode: ["memories", "mode"],
  reportsResults: ["memories", "reportsResults"],
  handledCalls: ["memories", "calls"],
  hintedCheck: ["memories", "hinted"],
  editedAt: ["memories", "editedAt"],
  changedThisTurn: ["memories", "changedThisTurn"],
  reminded: ["memories", "reminded"],
  endedStepThisTurn: ["memories", "endedStepThisTurn"],
  reminders: ["memories", "reminders"],
  startFolders: ["memories", "startFolders"],
  historyStart: ["memories", "historyStart"],
  sentRequests: ["memories", "sentRequests"],
  usage: ["memories", "meter"],
  trail: ["memories", "trail"],
  compacted: ["memories", "compacted"],
  recentWorkAnnounced: ["memories", "recentWorkAnnounced"],
  editsWithoutTask: ["memories", "editsWithoutTask"],
} satisfies Record<keyof SessionState, [SessionRecordKind, string]>;

export const SESSION_RECORD_KINDS = ["sessions", "memories"] as const;
export type SessionRecordKind = (typeof SESSION_RECORD_KINDS)[number];
export type SessionRecord = Record<string, unknown>;

const FIELDS = Object.keys(STORED_AS) as (keyof SessionState)[];

export function decodeSession(records: Partial<Record<SessionRecordKind, SessionRecord>>): SessionState {
  const state: Record<string, unknown> = {};
  for (const field of FIELDS) state[field] = records[STORED_AS[field][0]]?.[STORED_AS[field][1]];
  return state;
}

export function encodeSession(state: SessionState, wanted: SessionRecordKind): SessionRecord {
  const record: SessionRecord = {};
  for (const field of FIELDS) if (STORED_AS[field][0] === wanted) record[STORED_AS[field][1]] = state[field];
  return record;
}

export function differsIn(kind: SessionRecordKind, one: SessionState, other: SessionState): boolean {
  return FIELDS.some(
    (field) =>
      STORED_AS[field][0] === kind &&
      one[field] !== other[field] &&
      JSON.stringify(one[field]) !== JSON.stringify(other[field]),
  );
}
