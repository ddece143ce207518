import { isRecord } from "../../schema/fields.js";
import type { Task } from "../../task/rules/task.js";
import type { AgentState } from "./status.js";

/** What is stored of one session's agent. `statusOf` turns it into what people see. */
export interface AgentRecord {
  session: string;
  host?: string;
  /** The mark of the host's process. */
  process?: string;
  /** The host's own log of the session. */
  transcript?: string;
  /** Where its turn stands. It is `waiting` if the turn ended in a question. */
  state: AgentState;
  detail?: string;
  since: string;
  /** The prompts that are open in the host, oldest first. Calls and subagents run side by side, so there may be several. */
  prompts?: Prompt[];
}

export interface StoredAgent {
  record: AgentRecord;
  task?: Task;
  /** It is a run that was killed, interrupted or held to a limit. */
  isCutShort?: boolean;
}

export interface Prompt {
  reason: "permission" | "question";
  detail?: string;
  since: string;
  /** The subagent that asks. */
  agent?: string;
  /** A digest of the call that waits, if the host names it. */
  call?: number;
  /** Whether `detail` is the start of a shell command. */
  isCommand?: boolean;
}

/** False for one that was mangled by hand. */
export function isAgentRecord(stored: unknown): stored is AgentRecord {
  const isDated = (each: unknown): each is Record<string, unknown> =>
    isRecord(each) && typeof each.since === "string" && typeof (each.detail ?? "") === "string";
  return (
    isDated(stored) &&
    [stored.session, stored.state, stored.process ?? ""].every((value) => typeof value === "string") &&
    [stored.prompts ?? []].every((prompts) => Array.isArray(prompts) && prompts.every(isDated))
  );
}

/** Without what the agent was told or said. */
export function withoutAgentDetails(record: AgentRecord): AgentRecord {
  const bare = <T extends { detail?: string }>(each: T): T => ({ ...each, detail: undefined });
  // A failure's error would be read from the transcript again.
  const transcript = record.state === "failed" ? undefined : record.transcript;
  return { ...bare(record), prompts: record.prompts?.map(bare), transcript };
}
