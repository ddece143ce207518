import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { type Environment, locale } from "../../config/locale.js";
import { CONFIG_FIELDS } from "../../config/rules/config.js";
import { resolvePath } from "../../files/paths.js";
import { choice, readFields, text } from "../../schema/fields.js";
import { WorkspaceService } from "../../workspace/service.js";
import { bringOver, copiedFolders, irmiaFolders, type Notice, RECORD_FILE } from "./irmia.js";

export const PLUGIN_NAME = "astrbot_plugin_taskkeel";

/** Those of plugins/astrbot/_conf_schema.json. An empty one is unset. */
const SETTINGS = {
  data_root: text(),
  tasks: choice(["per_chat", "shared"]),
  language: CONFIG_FIELDS.language,
  auto_advance: choice(["default", "check", "any_tool", "off"], { off: "false no" }),
  trail: CONFIG_FIELDS.trail,
};

export interface Plugin {
  workspace: WorkspaceService;
  /** AstrBot's data folder. */
  data: string;
  /** Whether all chats use the default scope. */
  shared: boolean;
  /** Where AstrBot's file and shell tools work. */
  workingFolder: string;
  /** For the log and for admins: what has become of irmia's data. */
  notices: Notice[];
}

/** Works out what the plugin's settings leave open. With `dryRun` it stores nothing. */
export async function openPlugin(data: string, settings: Record<string, unknown>, dryRun = false): Promise<Plugin> {
  const { data_root, tasks, auto_advance = "default", ...given } = readFields(SETTINGS, settings).values;
  const own = join(data, "plugin_data", PLUGIN_NAME);
  const irmia = irmiaFolders(data);
  const root = data_root ? resolvePath(data, data_root) : isInUse(own) ? own : (irmia[0] ?? own);
  const workspace = new WorkspaceService({
    cwd: data,
    env: withAstrBotLocale(process.env),
    root,
    scope: "",
    project: false,
    language: given.language,
    presets: {
      defaults: irmia.includes(root) ? { language: "zh" } : {},
      overrides: { ...given, ...(auto_advance !== "default" && { auto_advance }) },
    },
    buildCommand: "/taskkeel build",
    onWarning: console.error,
  });

  const copied = copiedFolders(own);
  const notices: Notice[] = [];
  for (const folder of irmia.filter((each) => each !== root && !copied.includes(each))) {
    // Whoever has named a root has chosen their data, and two folders of irmia's are most likely one and its copy.
    if (root !== own || dryRun) notices.push((_m, say) => say.irmiaNotInUse(folder));
    else notices.push(...(await bringOver(folder, workspace, own)));
  }
  return { workspace, data, shared: tasks === "shared", workingFolder: join(data, "workspaces"), notices };
}

function isInUse(folder: string): boolean {
  return existsSync(folder) && readdirSync(folder).some((name) => !name.startsWith(RECORD_FILE));
}

/**
 * The environment, with AstrBot's language for its locale. AstrBot has no setting for that. Its WebUI sends a locale with
 * each message, and for any other it speaks Chinese. A system that names a language of its own, as `C.UTF-8` does not, is
 * believed before that default.
 */
export function withAstrBotLocale(env: Environment, ofMessage?: string | null): Environment {
  const system = locale(env);
  return { ...env, LC_ALL: ofMessage || (/^(C|POSIX|)(\.|$)/.test(system) ? "zh-CN" : system) };
}
