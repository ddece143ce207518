import { homedir } from "node:os";
import { join } from "node:path";
import type { Environment } from "../../config/locale.js";
import { gitTop } from "../../git/checkout.js";
import type { HookPlace } from "../host.js";

/** Within a folder of settings. */
export const PLUGIN_FILE = "plugins/taskkeel.js";

export function userSettingsFolder(env: Environment): string {
  return join(env.XDG_CONFIG_HOME || join(homedir(), ".config"), "opencode");
}

export function hookFiles({ folder, env }: HookPlace): Record<"project" | "global", string[]> {
  return {
    project: [join(gitTop(folder) ?? folder, ".opencode", PLUGIN_FILE)],
    global: [join(userSettingsFolder(env), PLUGIN_FILE)],
  };
}
