import type { UnsentEvent } from "../../agent-states/statuses.js";
import type { Environment } from "../../config/locale.js";
import { describeError } from "../../errors/errors.js";
import type { AgentEvent, Decision, EventOf, UsageReport } from "../../events/agent-event.js";
import { invalid } from "../../schema/fields.js";
import type { Caller } from "../../tools/rules/api.js";

/** What hosts call the MCP server. */
export const SERVER_NAME = "taskkeel";
/** The server's tool for hooks. It is not listed, so no model sees it. */
export const HOOK_TOOL = "hook";

export interface HookContext {
  env: Environment;
  /** The host's process id, if the caller knows it. */
  hostPid?: string;
  /** Decides a payload's events in one transaction, and returns what is decided of the last. */
  handle(...events: AgentEvent[]): Promise<Decision>;
  /** The same, with a decision for each event. */
  handleAll(events: AgentEvent[]): Promise<Decision[]>;
  /** For a fault that leaves the rest of the payload worth handling. */
  logFault(error: unknown): Promise<void>;
  /** What the adapter's `unsentEvent` finds in this session's transcript. */
  unsentEvent?(): AgentEvent | undefined;
}

/** Translates between one host's hooks and the workspace's events. It holds no rules. */
export interface HookAdapter {
  /** Where the host was started, if a hook's working directory follows the agent's `cd`. */
  launchDirectory?(env: Environment): string | undefined;
  /** The host's answer to one payload, if there is anything to say. Throws if the payload is malformed. */
  answer(payload: Record<string, unknown>, hook: HookContext): Promise<object | undefined>;
  /** The session's transcript, for a host whose payloads do not all name it as `transcript_path`. */
  transcript?(payload: Record<string, unknown>, env: Environment): string | undefined;
  /** What a transcript ends with, if that is something that the host tells no hook, such as an interrupt. */
  unsentEvent?(transcript: string): UnsentEvent | undefined;
}

/** Has an `mcp_tool` hook send these paths of its payload as its arguments. */
export function payloadTemplate(paths: readonly string[]): Record<string, string> {
  return Object.fromEntries(paths.map((path) => [path, `\${${path}}`]));
}

export function startSource(given: string | undefined): EventOf<"session_started">["source"] {
  return (["resume", "compact", "clear"] as const).find((source) => source === given) ?? "startup";
}

/** A transcript that cannot be read costs only what would have come from it. A subagent's may not exist yet. */
export async function fromTranscript<T>(
  { logFault }: HookContext,
  caller: Caller,
  file: string | undefined,
  read: (file: string) => T,
): Promise<T | undefined> {
  try {
    return file ? read(file) : undefined;
  } catch (error) {
    if (!caller.subagent) await logFault(invalid((m) => m.transcriptUnreadable(describeError(error, m))));
    return undefined;
  }
}

/** No host puts token usage in a payload. */
export async function usageEvents(
  hook: HookContext,
  caller: Caller,
  transcript: string | undefined,
  read: (file: string) => UsageReport,
): Promise<AgentEvent[]> {
  const report = await fromTranscript(hook, caller, transcript, read);
  return report?.responses.length ? [{ type: "usage_reported", ...report, ...caller }] : [];
}

type Stop = Pick<EventOf<"stop_requested">, "reply" | "background" | "planning">;

/** A host tells of the model's last reply and of its wish to stop at once. */
export function stopEvents(caller: Caller, stop: Stop): AgentEvent[] {
  const stopped: AgentEvent = { type: "stop_requested", ...stop, ...caller };
  return stop.reply ? [{ type: "model_replied", text: stop.reply, ...caller }, stopped] : [stopped];
}
