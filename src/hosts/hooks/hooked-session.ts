import { describeError } from "../../errors/errors.js";
import type { AgentEvent, Decision, EventOf, ToolCall, UsageReport } from "../../events/agent-event.js";
import { invalid } from "../../schema/fields.js";
import type { Caller } from "../../tools/rules/api.js";
import type { HookContext } from "./adapter.js";
import type { ToolResult } from "./tool-result.js";

const MAX_RESPONSES = 4;

/** The conversation that a payload belongs to. It addresses the adapter's events, and reads the host's transcript. */
export class HookedSession {
  readonly caller: Caller;
  readonly #hook: HookContext;
  readonly #transcript: string | undefined;
  readonly #usageIn: (transcript: string) => UsageReport;

  constructor(
    hook: HookContext,
    caller: Caller,
    transcript: string | undefined,
    usageIn: (transcript: string) => UsageReport,
  ) {
    this.caller = caller;
    this.#hook = hook;
    this.#transcript = transcript;
    this.#usageIn = usageIn;
  }

  /** Decides the events in one transaction, and returns what is decided of the last. */
  async handle(...events: AgentEvent[]): Promise<Decision> {
    return (await this.handleAll(events)).at(-1) ?? {};
  }

  handleAll(events: AgentEvent[]): Promise<Decision[]> {
    return this.#hook.handleAll(events.map((event) => ({ ...event, ...this.caller })));
  }

  /** A transcript that cannot be read costs only what would have come from it. A subagent's may not exist yet. */
  async fromTranscript<T>(read: (file: string) => T): Promise<T | undefined> {
    try {
      return this.#transcript ? read(this.#transcript) : undefined;
    } catch (error) {
      if (!this.caller.subagent)
        await this.#hook.logFault(invalid((m) => m.transcriptUnreadable(describeError(error, m))));
      return undefined;
    }
  }

  /** No host puts token usage in a payload. A transcript lags, so one hook may find several responses that the last did not. */
  async usage(): Promise<AgentEvent[]> {
    const report = await this.fromTranscript(this.#usageIn);
    // Some hosts write a response's line more than once.
    const distinct = new Map(report?.responses.map((response) => [response.id ?? response, response]));
    const responses = [...distinct.values()].slice(-MAX_RESPONSES);
    return responses.length > 0 ? [{ type: "usage_reported", ...report, responses }] : [];
  }

  async toolFinished(tool: ToolCall, result: ToolResult): Promise<Decision> {
    return this.handle(...(await this.usage()), { type: "tool_finished", tool, ...result });
  }

  /** A host tells of the model's last reply and of its wish to stop at once. */
  async stopRequested(stop: Omit<EventOf<"stop_requested">, "type">): Promise<Decision> {
    const replied: AgentEvent[] = stop.reply ? [{ type: "model_replied", text: stop.reply }] : [];
    return this.handle(...(await this.usage()), ...replied, { type: "stop_requested", ...stop });
  }

  /** A host that runs one prompt may exit on an error with no hook but this one. */
  ended(reason = ""): Promise<Decision> {
    const by_user = /^(clear|resume|logout|prompt_input_exit|user_exit)$/.test(reason);
    const unsent = by_user ? undefined : this.#hook.unsentEvent?.();
    const failure = unsent?.type === "turn_aborted" && unsent.error !== undefined ? [unsent] : [];
    return this.handle(...failure, { type: "session_ended", by_user });
  }
}

export function sessionStarted(given?: string): EventOf<"session_started"> {
  const source = (["resume", "compact", "clear"] as const).find((each) => each === given) ?? "startup";
  return { type: "session_started", source };
}
