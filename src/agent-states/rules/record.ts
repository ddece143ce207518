import { isRecord } from "../../schema/fields.js";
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

/** The records among what a store gave back. */
export function readAgentRecords(stored: unknown): AgentRecord[] {
  const isDated = (each: unknown): each is Record<string, unknown> =>
    isRecord(each) && typeof each.since === "string" && typeof (each.detail ?? "") === "string";
  const isSound = (each: unknown): each is AgentRecord =>
    isDated(each) &&
    [each.session, each.state, each.process ?? ""].every((value) => typeof value === "string") &&
    [each.prompts ?? []].every((prompts) => Array.isArray(prompts) && prompts.every(isDated));
  return Array.isArray(stored) ? stored.filter(isSound) : [];
}
