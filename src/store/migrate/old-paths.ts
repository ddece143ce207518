import { readdirSync } from "node:fs";
import type { Files } from "../../files/folder.js";
/** What irmia and version 0.1 kept in `state/`, and a session's folder now holds. */
export const OLD_PATHS = ["sessions", "memories", "processes", "agents", "trails", "activity.jsonl", "tokens.jsonl"];

export function hasOldSessions(files: Files): boolean {
  return files.exists("state") && readdirSync(files.describe("state")).some((name) => OLD_PATHS.includes(name));
}
