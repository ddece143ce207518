import type { AgentEvent, Decision } from "../core/events.js";
import type { Environment } from "../workspace/locale.js";

/** What hosts call the MCP server. */
export const SERVER_NAME = "taskkeel";
/** The server's tool for hooks. It is not listed, so no model sees it. */
export const HOOK_TOOL = "hook";

export interface HookSetting {
  env: Environment;
  /** The host's process id, if the caller knows it. */
  hostPid?: string;
  handle(event: AgentEvent): Promise<Decision>;
  /** For a fault that leaves the rest of the payload worth handling. */
  logFault(error: unknown): Promise<void>;
}

/** Translates between one host's hooks and the workspace's events. It holds no rules. */
export interface HookAdapter {
  /** Where the host was started. Unlike the working directory, this does not follow the agent's `cd`. */
  launchDirectory(env: Environment): string | undefined;
  /** The host's answer to one payload, if there is anything to say. Throws if the payload is malformed. */
  answer(payload: Record<string, unknown>, setting: HookSetting): Promise<object | undefined>;
}
