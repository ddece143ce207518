import type { HookAdapter } from "./host.js";
import type { Installer } from "./installer.js";

export const HOST_NAMES = ["claude"] as const;
export type HostName = (typeof HOST_NAMES)[number];

// Two tables, loaded by need, so that a hook's bundle carries no installer.

export const HOOK_ADAPTERS: Record<HostName, () => Promise<HookAdapter>> = {
  claude: async () => (await import("./claude/hooks.js")).claudeHooks,
};

export const INSTALLERS: Record<HostName, () => Promise<Installer>> = {
  claude: async () => (await import("./claude/install.js")).claudeInstaller,
};

export function isHostName(name: unknown): name is HostName {
  return HOST_NAMES.some((each) => each === name);
}
