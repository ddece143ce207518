import { skipUnusable } from "../errors/unusable.js";
import type { AgentEvent, Decision } from "../events/agent-event.js";
import type { AgentSource } from "../events/source.js";
import { dispatch } from "../session/dispatch.js";
import { preview } from "../session/rules/activity.js";
import { changeSession, listSessions, RECENT_SESSIONS } from "../session/session.js";
import type { Transaction } from "../store/store.js";
import { boundTask } from "../task/binding.js";
import type { Context } from "../workspace/context.js";
import { processOf } from "./host-process.js";
import { nextState, type Progress } from "./rules/next-state.js";
import { type NoticeEvent, noticeFor } from "./rules/notice.js";
import { type AgentRecord, isAgentRecord } from "./rules/record.js";
import type { AgentStatus } from "./rules/status.js";
import { statusOf } from "./rules/status-of.js";

export interface AgentChange {
  status: AgentStatus;
  /** The title of its task. */
  title?: string;
  notice?: NoticeEvent;
}

/** Stores what an event changes in its agent's state. Most change nothing. */
export async function followAgent(
  context: Context,
  event: AgentEvent,
  decision: Decision,
  source: AgentSource,
): Promise<AgentChange | undefined> {
  const { tx, now } = context;
  const { session } = event;
  if (!session) return undefined;
  const { agent } = context.session.state;
  const stored = isAgentRecord(agent) ? agent : undefined;
  const begins =
    !event.subagent &&
    (event.type === "prompt_submitted" || (event.type === "session_started" && event.source !== "compact"));
  // A session that is resumed after a crash starts afresh.
  const before = stored && begins && processOf(stored) === "ended" ? undefined : stored;
  const next = nextState(before, event, decision, now);
  // The user may have interrupted the last turn without any event, so each prompt starts the clock again.
  const isNewTurn = begins && event.type === "prompt_submitted";
  if (!next || (next === before && !isNewTurn)) return undefined;

  const record: AgentRecord = {
    ...(await masked(next, before)),
    ...(isNewTurn && { since: now }),
    session,
    host: source.host,
    process: begins || !before ? source.process?.() : before.process,
    transcript: (event.subagent ? undefined : source.transcript) ?? before?.transcript,
  };
  await dispatch(context, { type: "agent_changed", agent: record });
  if (event.type === "session_started" && event.source === "clear") await endReplaced(tx, record, now);

  const task = await boundTask(context).catch(skipUnusable);
  const status = statusOf(record, "running", task);
  const notice = noticeFor(before && statusOf(before, "running", task), status, event.type === "stop_requested");
  return { status, title: task?.title, notice };
}

/** Not every host says that a cleared conversation has ended. */
async function endReplaced(tx: Transaction, { session, process }: AgentRecord, since: string): Promise<void> {
  for (const other of process ? await listSessions(tx, { limit: RECENT_SESSIONS }) : []) {
    const { agent } = other.state;
    if (other.id === session || !agent || agent.process !== process || agent.state === "ended") continue;
    const ended = { ...agent, state: "ended", since, detail: undefined, prompts: undefined } as const;
    await changeSession(tx, other, { type: "agent_changed", agent: ended });
  }
}

async function masked({ state, since, detail, prompts }: Progress, before?: Progress): Promise<Progress> {
  const mask = async (text?: string): Promise<string | undefined> => (text ? preview(text) : undefined);
  const all = prompts?.map(async (each) =>
    before?.prompts?.includes(each) ? each : { ...each, detail: await mask(each.detail) },
  );
  const shown = detail === before?.detail ? detail : await mask(detail);
  return { state, since, detail: shown, prompts: all && (await Promise.all(all)) };
}
