import { skipUnusable } from "../../errors/unusable.js";
import { isRecord } from "../../schema/fields.js";
import { type ActivityEntry, byTime, type LogEntry, mergeLogs, type TokenEntry } from "../../session/rules/log.js";
import { openingDigest } from "../../session/rules/trail-reducer.js";
import { addTokens, monthOf, NO_TOKENS, type Tokens } from "../../session/rules/usage.js";
import { NOTES, TASK_FILES } from "../../task/rules/task.js";
import { hashText, nameHash } from "../../text/hash.js";
import { isTrailEntry } from "../../trail/rules/entry.js";
import { blankSession, type SessionRecord, sessionName } from "../contract/sessions.js";
import { decodeKey } from "../encoding.js";
import type { Transaction } from "../store.js";

// Version 0.1 kept a session in two records, a trail, a list of agents and two shared logs. irmia kept only the logs.

type Fields = Record<string, unknown>;

export interface OldRecord {
  name: string;
  record: Fields;
  at: string;
}

export interface OldSessions {
  records(kind: "sessions" | "memories" | "processes" | "agents"): OldRecord[];
  trails: object[];
  activity: object[];
  tokens: object[];
}

const RENAMED: Record<string, string> = {
  native: "nativeTodos",
  plan: "pendingPlan",
  told: "lastSent",
  known: "lastRead",
  mode: "announcedMode",
  calls: "handledCalls",
  hinted: "hintedCheck",
  meter: "usage",
};

export async function convertSessions(tx: Transaction, old: OldSessions): Promise<void> {
  const sessions = new Map<string, SessionRecord & { at?: string; log: LogEntry[] }>();
  const named = (name: string): SessionRecord & { at?: string; log: LogEntry[] } => {
    const session = sessions.get(name) ?? { ...blankSession(name), log: [] };
    sessions.set(name, session);
    return session;
  };
  const withId = (id: unknown = ""): ReturnType<typeof named> =>
    Object.assign(named(sessionName(String(id))), { id: String(id) });

  for (const { name, record, at } of old.records("sessions"))
    Object.assign(named(name), { binding: renamed(record), at });
  const memories = old.records("memories");
  const digests = memories.length > 0 ? await noteDigests(tx) : undefined;
  for (const { name, record, at } of memories) {
    const memory = renamed(record);
    const { task, notes }: Fields = isRecord(memory.lastSent) ? memory.lastSent : {};
    if (isRecord(notes))
      for (const note of NOTES)
        notes[note] = digests?.get(`${task} ${(Number(notes[note]) >>> 0).toString(36)}`) ?? notes[note];
    const caller = /^stand-in%20(.*)/s.exec(name)?.[1];
    if (caller) await tx.putRecord({ kind: "callers", name: caller, record: memory });
    else Object.assign(named(name), { memory, at });
  }
  for (const { name, record } of old.records("processes")) withId(record.session).memory.hostProcess = decodeKey(name);
  for (const agent of old.records("agents").flatMap(({ record }) => record.agents))
    if (isRecord(agent)) withId(agent.session).memory.agent = agent;
  for (const entry of old.trails.filter(isTrailEntry)) {
    const { log, memory } = withId(entry.session);
    log.push(entry);
    const { question } = isRecord(memory.trail) ? memory.trail : { question: undefined };
    memory.trail = {
      at: entry.at,
      recent: [],
      hasWork: true,
      question,
      opening: openingDigest(log.find((each) => each.kind === "message")?.text ?? ""),
    };
  }
  for (const { ts, session, kind, ...rest } of old.activity as Fields[]) {
    const action = kind ?? (rest.tool ? "tool" : "reply");
    withId(session).log.push({ ...rest, kind: "activity", at: String(ts ?? ""), action } as ActivityEntry);
  }

  const months = new Map<string, Tokens>();
  for (const { ts, session, i, c, o, p, ...marks } of old.tokens as Fields[]) {
    const [at, tokens] = [String(ts), { input: Number(i) || 0, cached: Number(c) || 0, output: Number(o) || 0 }];
    withId(session).log.push({ ...marks, ...tokens, kind: "tokens", at, model: p } as TokenEntry);
    if (Date.parse(at)) months.set(monthOf(at), addTokens(months.get(monthOf(at)) ?? NO_TOKENS, tokens));
  }
  // irmia kept no totals.
  for (const [month, total] of months)
    if (!(await tx.readRecord("months", month))) await tx.writeRecord("months", month, total);

  for (const { log, at, ...record } of sessions.values()) {
    // Before the log is written, which in a database makes a blank record.
    const stored = await tx.readSession(record.id);
    const merged = mergeLogs([await tx.readSessionLog(record.id), log.sort(byTime)]);
    const last = merged.findLast((entry) => Date.parse(entry.at))?.at ?? at ?? Date.now();
    if (merged.length > 0) await tx.replaceSessionLog(record.id, merged);
    await tx.writeSession(record.id, stored ?? record, new Date(last).toISOString());
  }
}

/** The digests of the open tasks' notes, by the task's id and the digest of version 0.1, so that none seems edited. */
async function noteDigests(tx: Transaction): Promise<Map<string, number>> {
  const digests = new Map<string, number>();
  for (const task of await tx.openTasks()) {
    if ("error" in task) continue;
    for (const note of NOTES) {
      // A note that cannot be read is reported by the call that needs it.
      const text = (await tx.readFile(task, TASK_FILES[note]).catch(skipUnusable)) ?? "";
      digests.set(`${task.id} ${nameHash(text)}`, hashText(text));
    }
  }
  return digests;
}

function renamed(record: Fields): Fields {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [RENAMED[key] ?? key, value]));
}
