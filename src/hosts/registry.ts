import type { HookAdapter } from "./host.js";
import type { Installer } from "./installer.js";

/** Every host, loaded by need. */
export const HOSTS = {
  claude: {
    hooks: async () => (await import("./claude/hooks.js")).claudeHooks,
    installer: async () => (await import("./claude/install.js")).claudeInstaller,
  },
} satisfies Record<string, { hooks(): Promise<HookAdapter>; installer(): Promise<Installer> }>;

export type HostName = keyof typeof HOSTS;

export const HOST_NAMES = Object.keys(HOSTS) as HostName[];

export function isHostName(name: unknown): name is HostName {
  return HOST_NAMES.some((each) => each === name);
}
