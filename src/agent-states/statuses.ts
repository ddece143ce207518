import { skipUnusable } from "../errors/unusable.js";
import type { AgentEvent } from "../events/agent-event.js";
import { commandStartedAt } from "../process/process-mark.js";
import { preview } from "../session/rules/activity.js";
import { listSessions, RECENT_SESSIONS } from "../session/session.js";
import { processOf } from "./host-process.js";
import { nextState } from "./rules/next-state.js";
import { type AgentRecord, isAgentRecord, type StoredAgent } from "./rules/record.js";
import type { AgentStatus } from "./rules/status.js";
import { byUrgency, recentAgents, statusOf } from "./rules/status-of.js";
import { runAgents, type ScopeNow } from "./runs.js";

/** An event that a host wrote into its transcript, and sent to no hook. */
export interface UnsentEvent {
  event: AgentEvent;
  at: string;
}

/** Gives the one that the transcript ends with, if there is one. */
export type TranscriptReader = (host: string, transcript: string) => Promise<UnsentEvent | undefined>;

/** Those that need the user first. */
export async function agentStatuses(context: ScopeNow, read: TranscriptReader): Promise<AgentStatus[]> {
  return observeAgents(await storedAgents(context), read);
}

export async function storedAgents(context: ScopeNow): Promise<StoredAgent[]> {
  const { tx, now } = context;
  const states = (await listSessions(tx, { limit: RECENT_SESSIONS })).map(({ state }) => state);
  const agents = await runAgents(context);
  for (const stored of recentAgents(states.map(({ agent }) => agent).filter(isAgentRecord), processOf, now)) {
    const bound = states.find(({ agent }) => agent === stored)?.task;
    // A failure no longer needs the user once another session has carried the work on.
    const isCarriedOn = states.some(
      ({ continues, trail }) => continues === stored.session && (trail?.at ?? "") >= stored.since,
    );
    const record: AgentRecord = stored.state === "failed" && isCarriedOn ? { ...stored, state: "ended" } : stored;
    agents.push({ record, task: bound && (await tx.findTask(bound).catch(skipUnusable)) });
  }
  return agents;
}

/** Hosts keep quiet about a kill, and most about an interrupt or a granted permission. So those are looked for. */
export async function observeAgents(agents: readonly StoredAgent[], read: TranscriptReader): Promise<AgentStatus[]> {
  const observe = async ({ record, task, isCutShort }: StoredAgent): Promise<AgentStatus> => {
    const process = processOf(record);
    const caughtUp = await withUnsentEvent(record, read);
    const status = statusOf(process === "running" ? withoutRunningCommands(caughtUp) : caughtUp, process, task);
    if (isCutShort && status.state === "ended") return { ...status, stopped: true };
    const isUnmasked = status.waiting_for === "blocked" || caughtUp.detail !== record.detail;
    return isUnmasked && status.detail ? { ...status, detail: await preview(status.detail) } : status;
  };
  return (await Promise.all(agents.map(observe))).sort(byUrgency);
}

async function withUnsentEvent(record: AgentRecord, read: TranscriptReader): Promise<AgentRecord> {
  const { host, transcript, state, prompts } = record;
  const lacksError = state === "failed" && !record.detail;
  if (!host || !transcript || (state !== "working" && !prompts && !lacksError)) return record;
  const unsent = await read(host, transcript).catch(() => undefined);
  // A hook may tell of a failure before the host has written down what it was.
  if (lacksError && unsent?.event.type === "turn_aborted") return { ...record, detail: unsent.event.error };
  const lastHeard = Math.max(...[record, ...(prompts ?? [])].map(({ since }) => Date.parse(since)));
  if (!unsent || !(Date.parse(unsent.at) >= lastHeard)) return record;
  return { ...record, ...nextState(record, unsent.event, {}, unsent.at) };
}

/** A command that runs has been allowed. */
function withoutRunningCommands(record: AgentRecord): AgentRecord {
  let { since } = record;
  const prompts = record.prompts?.filter(({ isCommand, detail, since: asked }) => {
    const started = isCommand && detail && record.process && commandStartedAt(record.process, detail, asked);
    if (started && record.state === "working") since = started;
    return !started;
  });
  return { ...record, since, prompts };
}
