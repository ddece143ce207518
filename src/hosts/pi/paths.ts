import { homedir } from "node:os";
import { join } from "node:path";
import type { Environment } from "../../config/locale.js";
import type { HookPlace } from "../host.js";

/** Within a folder of settings. */
export const EXTENSION_FILE = "extensions/taskkeel.js";

export function userSettingsFolder(env: Environment): string {
  return env.PI_CODING_AGENT_DIR?.replace(/^~(?=[/\\]|$)/, homedir()) || join(homedir(), ".pi", "agent");
}

/** pi looks for a project's extensions only in the folder where it is started. */
export function hookFiles({ folder, env }: HookPlace): Record<"project" | "global", string[]> {
  return { project: [join(folder, ".pi", EXTENSION_FILE)], global: [join(userSettingsFolder(env), EXTENSION_FILE)] };
}
