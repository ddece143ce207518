import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { invalid } from "../../schema/fields.js";
import type { FolderChange } from "../install/file-change.js";
import type { Installer } from "../install/installer.js";
import { oldPlugins } from "./irmia.js";
import { ASTRBOT_MESSAGES } from "./messages.js";
import { installedVersion, installPlugin, pluginFolder, probePlugin, removePlugin } from "./plugin-folder.js";

/** AstrBot gets a plugin folder where other hosts get settings. Its data folder takes the place of a project. */
export const astrBotInstaller: Installer = {
  nextStep: { en: ASTRBOT_MESSAGES.en.installed, zh: ASTRBOT_MESSAGES.zh.installed },

  locate(dir, language) {
    const say = ASTRBOT_MESSAGES[language];
    if (!dir) throw invalid(() => say.needsDir);
    // People name the folder that AstrBot runs in as often as the `data` inside it.
    const found = [resolve(dir), resolve(dir, "data")].find((folder) => existsSync(join(folder, "cmd_config.json")));
    if (!found) throw invalid(() => say.notDataFolder(resolve(dir)));
    return found;
  },

  install: ({ project: data }) => [{ ...currentFolder(data), existsAfter: true, apply: () => installPlugin(data) }],
  uninstall: (data) => [{ ...currentFolder(data), existsAfter: false, apply: () => removePlugin(data) }],

  inspect(data) {
    const version = installedVersion(data);
    return version ? { plugin: { version, start: () => probePlugin(data) }, switchedOff: [] } : undefined;
  },

  conflicts(data, language) {
    const say = ASTRBOT_MESSAGES[language];
    return oldPlugins(data).map((folder) => ({ message: say.clashes(folder), fix: say.removeOld }));
  },
};

function currentFolder(data: string): Pick<FolderChange, "path" | "existsBefore"> {
  return { path: pluginFolder(data), existsBefore: existsSync(pluginFolder(data)) };
}
