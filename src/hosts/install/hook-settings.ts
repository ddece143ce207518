import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../schema/fields.js";
import { SERVER_NAME } from "../hooks/adapter.js";
import type { SettingsFile } from "./settings-file.js";

// Claude Code, Codex and Gemini CLI all keep `hooks.<event>` as a list of groups, each with a list of handlers.

export type HookGroup = [event: string, group: object];

/** Makes `wanted` our only hooks. Other handlers stay, even in a group of ours. */
export function setHooks(settings: SettingsFile, wanted: readonly HookGroup[]): void {
  const events = settings.get(["hooks"]);
  for (const event of Object.keys(isRecord(events) ? events : {})) {
    if (!Array.isArray(settings.get(["hooks", event]))) continue;
    for (const [index, group] of [...settings.items(["hooks", event]).entries()].reverse()) {
      const handlers = handlersOf(group);
      if (!handlers.some(isOurs) || wanted.some((hook) => isDeepStrictEqual(hook, [event, group]))) continue;
      // A group that has only changed keeps its place.
      const [, successor] = wanted.find(([name, each]) => name === event && matcherOf(each) === matcherOf(group)) ?? [];
      const isMissing = !settings.items(["hooks", event]).some((each) => isDeepStrictEqual(each, successor));
      if (handlers.every(isOurs) && successor && isMissing) settings.set(["hooks", event, index], successor);
      else if (handlers.every(isOurs)) settings.remove(["hooks", event, index]);
      else settings.removeItems(["hooks", event, index, "hooks"], isOurs);
    }
  }
  for (const [event, group] of wanted) settings.include(["hooks", event], group);
}

/** Our handler for `event` that starts a process. */
export function commandHook(settings: SettingsFile, event: string): Record<string, unknown> | undefined {
  const handlers = settings.items(["hooks", event]).flatMap(handlersOf).filter(isRecord);
  return handlers.find((handler) => isOurs(handler) && handler.type === "command");
}

function handlersOf(group: unknown): unknown[] {
  return isRecord(group) && Array.isArray(group.hooks) ? group.hooks : [];
}

function matcherOf(group: unknown): unknown {
  return isRecord(group) ? group.matcher : undefined;
}

function isOurs(handler: unknown): boolean {
  if (!isRecord(handler)) return false;
  if (handler.type === "mcp_tool") return handler.server === SERVER_NAME;
  return /taskkeel(\.cjs|[\\/]start).* hook \w/.test([handler.command, handler.args].flat().join(" "));
}
