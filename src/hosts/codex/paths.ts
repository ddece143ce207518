import { homedir } from "node:os";
import { join } from "node:path";
import type { Environment } from "../../config/locale.js";

export const LAUNCHER = ".codex/taskkeel.cjs";

export function userSettingsFolder(env: Environment): string {
  return env.CODEX_HOME || join(homedir(), ".codex");
}
