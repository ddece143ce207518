import { join } from "node:path";
import { gitTop } from "../../git/checkout.js";
import { SettingsFile } from "../install/settings-file.js";
import { PERSONAL_SETTINGS, paths, personalSettingsFiles } from "./paths.js";

/** Whether the user's settings files let an MCP tool run without a question. */
export function isAllowedBySettings(tool: string): boolean {
  const launched = process.env.CLAUDE_PROJECT_DIR ?? process.cwd();
  const files = new Set([
    join(paths.userFolder(process.env), "settings.json"),
    join(launched, ".claude/settings.json"),
    join(launched, PERSONAL_SETTINGS),
    ...personalSettingsFiles(gitTop(launched) ?? launched),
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
