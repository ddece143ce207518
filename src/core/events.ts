import type { Caller } from "./api.js";

/** What happened in a host. Every adapter translates its payloads into these. */
export type AgentEvent = Caller & {
  type: "session_started";
  /** `clear` is a new conversation that takes the place of the last one in the same host process. */
  source: "startup" | "resume" | "compact" | "clear";
};

/** What the host should do about an event. An empty decision means carry on and say nothing. */
export interface Decision {
  /** Text to put in front of the model. */
  context?: string;
}
