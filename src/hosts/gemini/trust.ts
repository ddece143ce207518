import { dirname, join } from "node:path";
import { isInside } from "../../files/paths.js";
import { isRecord } from "../../schema/fields.js";
import type { Trust } from "../install/installer.js";
import { SettingsFile } from "../install/settings-file.js";
import { paths } from "./paths.js";

/** Of the rules that cover the folder, the one with the longest path decides. With none, Gemini CLI has yet to ask. */
export async function geminiTrust(project: string): Promise<Trust> {
  const { env } = process;
  const folder = paths.userFolder(env);
  if (env.GEMINI_CLI_TRUST_WORKSPACE) return env.GEMINI_CLI_TRUST_WORKSPACE === "true" ? "given" : "missing";
  if (new SettingsFile(folder, "settings.json").get(["security", "folderTrust", "enabled"]) === false) return "given";

  const rules = new SettingsFile(env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(folder, "trustedFolders.json")).get([]);
  const [decisive] = Object.entries(isRecord(rules) ? rules : {})
    .filter(([path, level]) => isInside(project, level === "TRUST_PARENT" ? dirname(path) : path))
    .sort(([a], [b]) => b.length - a.length);
  return decisive && decisive[1] !== "DO_NOT_TRUST" ? "given" : "missing";
}
