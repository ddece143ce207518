import { isDeepStrictEqual } from "node:util";
import { type ParseError, parse } from "jsonc-parser";
import { plainText } from "../../files/text-file.js";
import { isRecord } from "../../schema/fields.js";
import { SERVER_NAME } from "../hooks/adapter.js";
import { STATE_HOOKS } from "../hooks/state-hooks.js";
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

/** What a file of settings holds apart from the hooks that tell only of an agent's state. Other text stays as it is. */
export function withoutStateHooks(text: string | undefined): unknown {
  const errors: ParseError[] = [];
  const settings: unknown = parse(plainText(text ?? ""), errors, { allowTrailingComma: true });
  if (errors.length > 0 || !isRecord(settings) || !isRecord(settings.hooks)) return text;
  return {
    ...settings,
    hooks: Object.fromEntries(Object.entries(settings.hooks).filter(([event]) => !STATE_HOOKS.includes(event))),
  };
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
