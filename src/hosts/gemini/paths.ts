import { homedir } from "node:os";
import { join } from "node:path";
import type { Environment } from "../../config/locale.js";

export const LAUNCHER = ".gemini/taskkeel.cjs";

export function userSettingsFolder(env: Environment): string {
  return join(env.GEMINI_CLI_HOME || homedir(), ".gemini");
}
