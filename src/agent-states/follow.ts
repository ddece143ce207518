import type { AgentEvent, Decision } from "../events/agent-event.js";
import { preview } from "../session/rules/activity.js";
import { boundTask } from "../task/binding.js";
import type { Context } from "../workspace/context.js";
import { loadAgents, processOf, saveAgents } from "./records.js";
import { nextState, type Progress } from "./rules/next-state.js";
import { type NoticeEvent, noticeFor } from "./rules/notice.js";
import type { AgentRecord } from "./rules/record.js";
import type { AgentStatus } from "./rules/status.js";
import { recentAgents, statusOf } from "./rules/status-of.js";

/** Where an event comes from. */
export interface AgentSource {
  host?: string;
  /** The mark of the host's process. Finding it has a cost, so it is asked for only when a turn begins. */
  process?(): string | undefined;
  transcript?: string;
}

export interface AgentChange {
  status: AgentStatus;
  /** The title of its task. */
  title?: string;
  notice?: NoticeEvent;
}

/** Stores what an event changes in its agent's state. Most change nothing, and cost one read. */
export async function followAgent(
  context: Context,
  event: AgentEvent,
  decision: Decision,
  source: AgentSource,
): Promise<AgentChange | undefined> {
  const { tx, now } = context;
  const { session } = event;
  if (!session) return undefined;
  const all = await loadAgents(tx);
  const stored = all.find((each) => each.session === session);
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
  // Not every host says that a cleared conversation has ended.
  const isReplaced = (other: AgentRecord): boolean =>
    event.type === "session_started" &&
    event.source === "clear" &&
    !!record.process &&
    other.process === record.process;
  const others = all
    .filter((each) => each !== stored)
    .map((each): AgentRecord => (isReplaced(each) && each.state !== "ended" ? ended(each, now) : each));
  await saveAgents(tx, stored ? [record, ...others] : recentAgents([record, ...others], processOf, now));

  const task = await boundTask(context).catch(() => undefined);
  const status = statusOf(record, "running", task);
  const notice = noticeFor(before && statusOf(before, "running", task), status, event.type === "stop_requested");
  return { status, title: task?.title, notice };
}

/** Takes out what the agents were told or said, for one who erases the trail. */
export async function eraseAgentDetails({ tx }: Context, isErased: (session: string) => boolean): Promise<void> {
  const all = await loadAgents(tx);
  const bare = <T extends { detail?: string }>(each: T): T => ({ ...each, detail: undefined });
  const erased = (each: AgentRecord): AgentRecord => ({
    ...bare(each),
    prompts: each.prompts?.map(bare),
    transcript: each.state === "failed" ? undefined : each.transcript, // Or its error would be read from there again.
  });
  if (all.some(({ session }) => isErased(session)))
    await saveAgents(
      tx,
      all.map((each) => (isErased(each.session) ? erased(each) : each)),
    );
}

function ended(record: AgentRecord, since: string): AgentRecord {
  return { ...record, state: "ended", since, detail: undefined, prompts: undefined };
}

async function masked({ state, since, detail, prompts }: Progress, before?: Progress): Promise<Progress> {
  const mask = async (text?: string): Promise<string | undefined> => (text ? preview(text) : undefined);
  return {
    state,
    since,
    detail: detail === before?.detail ? detail : await mask(detail),
    prompts:
      prompts &&
      (await Promise.all(
        prompts.map(async (each) =>
          before?.prompts?.includes(each) ? each : { ...each, detail: await mask(each.detail) },
        ),
      )),
  };
}
