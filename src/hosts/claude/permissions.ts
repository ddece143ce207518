import { join } from "node:path";
import type { Environment } from "../../config/locale.js";
import { checkoutAt, gitTop, mainCheckout } from "../../git/checkout.js";
import { SettingsFile } from "../install/settings-file.js";
import { PERSONAL_SETTINGS, userSettingsFolder } from "./paths.js";

/** Whether the user's settings files let an MCP tool run without a question. */
export function isAllowedBySettings(tool: string, env: Environment): boolean {
  const launched = env.CLAUDE_PROJECT_DIR ?? process.cwd();
  const top = gitTop(launched) ?? launched;
  const files = new Set([
    join(userSettingsFolder(env), "settings.json"),
    join(launched, ".claude/settings.json"),
    ...[launched, top, mainCheckout(checkoutAt(top)) ?? top].map((folder) => join(folder, PERSONAL_SETTINGS)),
  ]);
  const layers = [...files].map((file) => new SettingsFile(file));
  const rules = (kind: string): string[] => layers.flatMap((layer) => layer.items(["permissions", kind]).map(String));
  // A rule that holds only for some arguments, in brackets, is left to Claude Code to judge.
  const restrictions = [...rules("ask"), ...rules("deny")].map((rule) => rule.replace(/\(.*/s, ""));
  return rules("allow").some((rule) => covers(rule, tool)) && !restrictions.some((rule) => covers(rule, tool));
}

/** A rule names a tool or its whole server, and may have wildcards. */
function covers(rule: string, tool: string): boolean {
  const pattern = rule.replace(/\W/g, (character) => (character === "*" ? ".*" : `\\${character}`));
  return new RegExp(`^${pattern}(__|$)`).test(tool);
}
