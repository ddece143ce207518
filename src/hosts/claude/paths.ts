import { homedir } from "node:os";
import { join } from "node:path";
import type { Environment } from "../../config/locale.js";

export const PERSONAL_SETTINGS = ".claude/settings.local.json";

export function userSettingsFolder(env: Environment): string {
  return env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
}

/** It holds the user's MCP servers, and lies beside the settings folder unless that was moved. */
export function userStateFile(env: Environment): string {
  return join(env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json");
}
