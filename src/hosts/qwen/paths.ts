import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Environment } from "../../config/locale.js";

export const LAUNCHER = ".qwen/taskkeel.cjs";

export function userSettingsFolder(env: Environment): string {
  return env.QWEN_HOME ? resolve(env.QWEN_HOME.replace(/^~(?=[/\\]|$)/, homedir())) : join(homedir(), ".qwen");
}
