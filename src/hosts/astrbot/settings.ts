import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_FIELDS } from "../../config/rules/config.js";
import { describeError } from "../../errors/errors.js";
import { resolvePath } from "../../files/paths.js";
import { MESSAGES } from "../../messages/index.js";
import type { Language } from "../../messages/language.js";
import { choice, readFields, text } from "../../schema/fields.js";
import { WorkspaceService } from "../../workspace/service.js";
import { copiedFolders, RECORD_FILE, recordCopy } from "./install-record.js";
import { copyIrmiaData, irmiaFolders } from "./irmia.js";
import { withAstrBotLocale } from "./locale.js";
import { ASTRBOT_MESSAGES } from "./messages.js";

export const PLUGIN_NAME = "astrbot_plugin_taskkeel";

/** Those of plugins/astrbot/_conf_schema.json. An empty one is unset. */
const SETTINGS = {
  data_root: text(),
  tasks: choice(["per_chat", "shared"]),
  language: CONFIG_FIELDS.language,
  auto_advance: choice(["default", "check", "any_tool", "off"], { off: "false no" }),
  trail: CONFIG_FIELDS.trail,
};

type Notice = (language: Language) => string;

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
    if (root !== own || dryRun) notices.push((language) => ASTRBOT_MESSAGES[language].irmiaNotInUse(folder));
    else notices.push(...(await bringOver(folder, workspace, own)));
  }
  return { workspace, data, shared: tasks === "shared", workingFolder: join(data, "workspaces"), notices };
}

function isInUse(folder: string): boolean {
  return existsSync(folder) && readdirSync(folder).some((name) => !name.startsWith(RECORD_FILE));
}

/** A copy that fails does not keep the plugin from starting, and is tried again at the next start. */
async function bringOver(folder: string, workspace: WorkspaceService, own: string): Promise<Notice[]> {
  try {
    const problems = await copyIrmiaData(folder, await workspace.lenientRuntime());
    recordCopy(own, folder);
    const told = problems.map(
      (problem): Notice =>
        (language) =>
          problem(MESSAGES[language]),
    );
    return [(language) => ASTRBOT_MESSAGES[language].irmiaCopied(folder), ...told];
  } catch (error) {
    return [(language) => ASTRBOT_MESSAGES[language].irmiaNotCopied(folder, describeError(error, MESSAGES[language]))];
  }
}
