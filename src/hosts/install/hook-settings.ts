import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../schema/fields.js";
import { HOOK_TOOL, SERVER_NAME } from "../hooks/adapter.js";
import { ORIGIN_KEY, type Origin } from "../hooks/origin.js";
import { textAt } from "../hooks/tool-table.js";
import type { SettingsFile } from "./settings-file.js";

/** Claude Code, Codex and Gemini CLI all keep, for each event, a list of groups that each have a list of handlers. */
export type HookGroups = Record<string, object[]>;

/** Gives each event a group of one handler. */
export function onEach(events: readonly string[], handlerOf: (event: string) => object): HookGroups {
  return Object.fromEntries(events.map((event) => [event, [{ hooks: [handlerOf(event)] }]]));
}

/** A handler that sends these `fields` of its payload to the MCP server, which the host knows as `server`. */
export function servedHook(host: string, fields: string[], origin?: Origin, server = SERVER_NAME): object {
  const template = Object.fromEntries(fields.map((field) => [field, `\${${field}}`]));
  const input = { host, ...(origin && { [ORIGIN_KEY]: origin }), ...template };
  return { type: "mcp_tool", server, tool: HOOK_TOOL, input, timeout: 10 };
}

/** Makes `wanted` our only hooks. Other handlers stay, even in a group of ours. */
export function setHooks(settings: SettingsFile, wanted: HookGroups): void {
  const events = settings.get(["hooks"]);
  for (const event of Object.keys(isRecord(events) ? events : {})) {
    const path = ["hooks", event];
    if (!Array.isArray(settings.get(path))) continue;
    for (const [index, group] of [...settings.items(path).entries()].reverse()) {
      const handlers = handlersOf(group);
      if (!handlers.some(isOurs)) continue;
      // A group that has only changed keeps its place.
      const successor = wanted[event]?.find((each) => textAt(each, "matcher") === textAt(group, "matcher"));
      if (isDeepStrictEqual(group, successor)) continue;
      const isMissing = !settings.items(path).some((each) => isDeepStrictEqual(each, successor));
      if (!handlers.every(isOurs)) settings.removeItems([...path, index, "hooks"], isOurs);
      else if (successor && isMissing) settings.set([...path, index], successor);
      else settings.remove([...path, index]);
    }
  }
  for (const [event, groups] of Object.entries(wanted))
    for (const group of groups) settings.include(["hooks", event], group);
}

/** Our handler for `event` that starts a process. */
export function commandHook(settings: SettingsFile, event: string): Record<string, unknown> | undefined {
  const handlers = settings.items(["hooks", event]).flatMap(handlersOf).filter(isRecord);
  return handlers.find((handler) => isOurs(handler) && handler.type === "command");
}

function handlersOf(group: unknown): unknown[] {
  return isRecord(group) && Array.isArray(group.hooks) ? group.hooks : [];
}

function isOurs(handler: unknown): boolean {
  if (!isRecord(handler)) return false;
  if (handler.type === "mcp_tool") return handler.server === SERVER_NAME;
  return /taskkeel(\.cjs|[\\/]start).* hook \w/.test([handler.command, handler.args].flat().join(" "));
}
