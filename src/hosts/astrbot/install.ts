import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { builtFolder } from "../../files/built-folder.js";
import { invalid } from "../../schema/fields.js";
import { removeFolder, writeFolder } from "../install/file-change.js";
import type { Installer } from "../install/installer.js";
import { SettingsFile } from "../install/settings-file.js";
import { oldPlugins } from "./irmia.js";
import { ASTRBOT_MESSAGES } from "./messages.js";
import { pluginFiles, pluginFolder, versionIn } from "./plugin-folder.js";
import { PLUGIN_NAME } from "./settings.js";

/** AstrBot gets a plugin folder where other hosts get settings. Its data folder takes the place of a project. */
export const astrBotInstaller: Installer = {
  nextStep: { project: { en: ASTRBOT_MESSAGES.en.installed, zh: ASTRBOT_MESSAGES.zh.installed } },

  locate(dir, language) {
    const say = ASTRBOT_MESSAGES[language];
    if (!dir) throw invalid(() => say.needsDir);
    // People name the folder that AstrBot runs in as often as the `data` inside it.
    const found = [resolve(dir), resolve(dir, "data")].find((folder) => existsSync(join(folder, "cmd_config.json")));
    if (!found) throw invalid(() => say.notDataFolder(resolve(dir)));
    return found;
  },

  // It is not staged under `plugins`, where AstrBot would load what an interrupted install left.
  connect: ({ folder: data }) => [
    writeFolder(pluginFolder(data), () => pluginFiles(dirname(builtFolder())), join(data, `.${PLUGIN_NAME}.new`)),
  ],
  disconnect: ({ folder: data }) => [removeFolder(pluginFolder(data))],

  inspect({ folder: data }) {
    const runtime = join(pluginFolder(data), "runtime");
    if (!existsSync(join(runtime, "package.json"))) return undefined;
    const settings = new SettingsFile(data, "config", `${PLUGIN_NAME}_config.json`).get([]);
    const args = [join(runtime, "dist", "astrbot.cjs"), data, JSON.stringify(settings), "--dry-run"];
    const started = { command: "node", args, cwd: process.cwd(), env: process.env as Record<string, string> };
    return { plugin: { version: versionIn(runtime), process: started } };
  },

  conflicts(data, language) {
    const say = ASTRBOT_MESSAGES[language];
    return oldPlugins(data).map((folder) => ({ message: say.clashes(folder), fix: say.removeOld }));
  },
};
