import { homedir } from "node:os";
import { join } from "node:path";
import type { Environment } from "../../config/locale.js";

export const LAUNCHER = ".copilot/taskkeel.cjs";
/** Within `.github`, or within the folder of user settings. */
export const HOOKS_FILE = "hooks/taskkeel.json";

export function userSettingsFolder(env: Environment): string {
  return env.COPILOT_HOME || join(homedir(), ".copilot");
}

/** Where Copilot CLI keeps a session's transcript and plan. An id that is no plain name has none. */
export function sessionFolder(env: Environment, session: string | undefined): string | undefined {
  return session && /^[\w-]+$/.test(session) ? join(userSettingsFolder(env), "session-state", session) : undefined;
}
