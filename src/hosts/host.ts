import type { AgentEvent, Decision } from "../core/events.js";
import type { Environment } from "../workspace/locale.js";

export const HOST_NAMES = ["claude"] as const;
export type HostName = (typeof HOST_NAMES)[number];

export interface HookSetting {
  env: Environment;
  /** The host's process id, if the caller knows it. */
  hostPid?: string;
  handle(event: AgentEvent): Promise<Decision>;
}

/** Translates between one host's hooks and the workspace's events. It holds no rules. */
export interface HookAdapter {
  /** Where the host was started. Unlike the working directory, this does not follow the agent's `cd`. */
  launchDirectory(env: Environment): string | undefined;
  /** The host's answer to one payload, if there is anything to say. Throws if the payload is malformed. */
  answer(payload: unknown, setting: HookSetting): Promise<object | undefined>;
}

export function isHostName(name: string | undefined): name is HostName {
  return HOST_NAMES.some((each) => each === name);
}

export async function loadHookAdapter(host: HostName): Promise<HookAdapter> {
  switch (host) {
    case "claude":
      return (await import("./claude/hooks.js")).claudeHooks;
  }
}
