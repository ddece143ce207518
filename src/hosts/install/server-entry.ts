import { invalid, isRecord } from "../../schema/fields.js";
import { SERVER_NAME } from "../hooks/adapter.js";
import type { Command } from "./process-spec.js";
import type { SettingsFile } from "./settings-file.js";

// Taskkeel's entry among the MCP servers in a host's settings.

export const SERVER_KEY = ["mcpServers", SERVER_NAME];

/** A server that Node starts from a line of JavaScript, which has to find Taskkeel. */
export function evalServer(script: string): Command {
  return { command: "node", args: ["--eval", script, "taskkeel", "mcp"] };
}

/** Other keys of the entry are the user's, and stay. */
export function setServer(settings: SettingsFile, server: object): void {
  refuseRemoteServer(settings.get(SERVER_KEY), settings.path);
  for (const [key, value] of Object.entries(server)) settings.set([...SERVER_KEY, key], value);
}

export function removeServer(settings: SettingsFile): void {
  if (startsLauncher(settings.get(SERVER_KEY))) settings.remove(SERVER_KEY);
}

export function startsLauncher(entry: unknown): boolean {
  return isRecord(entry) && /taskkeel(\.cjs|[\\/]start)/.test(String(entry.args));
}

/** The entry that a user made for `taskkeel serve` is not ours to turn into another kind. */
export function refuseRemoteServer(entry: unknown, file: string): void {
  if (isRecord(entry) && (entry.url || entry.httpUrl)) throw invalid((m) => m.serverNameTaken(file));
}
