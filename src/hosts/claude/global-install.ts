import { homedir } from "node:os";
import { commandHook, setHooks } from "../install/hook-settings.js";
import type { Installer } from "../install/installer.js";
import { refuseRemoteServer, removeServer, SERVER_KEY, startsLauncher } from "../install/server-entry.js";
import { SettingsFile } from "../install/settings-file.js";
import { globalCommand, globalLine, userLauncher } from "../install/user-folder.js";
import { hookGroups } from "./hook-groups.js";
import { PERMISSION, setupOf } from "./install.js";

/** A project's committed .mcp.json takes the place of the user's server, and looks for Taskkeel here. */
const CLI_KEY = ["env", "TASKKEEL_CLI"];
const LINE_KEY = ["statusLine", "command"];
/** The command of the status line that the user had before. It stays in their settings, and travels with their dotfiles. */
const OWN_LINE_KEY = ["env", "TASKKEEL_OWN_STATUS_LINE"];

export const claudeGlobalInstaller: Installer = {
  connect({ folder }) {
    const { settings, state } = filesIn(folder);
    refuseRemoteServer(state.get(SERVER_KEY), state.path);
    state.set(SERVER_KEY, { ...globalCommand("mcp"), alwaysLoad: true });
    settings.set(CLI_KEY, userLauncher());
    settings.include(["permissions", "allow"], PERMISSION);
    setHooks(settings, hookGroups(globalCommand("hook", "claude"), "global"));
    addStatusLine(settings);
    return [state.change(), settings.change()];
  },

  disconnect({ folder }) {
    const { settings, state } = filesIn(folder);
    removeServer(state);
    settings.remove(CLI_KEY);
    settings.removeItems(["permissions", "allow"], (rule) => rule === PERMISSION);
    setHooks(settings, {});
    removeStatusLine(settings);
    return [state.change(), settings.change()];
  },

  ownStatusLine: (folder) => textIn(new SettingsFile(folder, "settings.json"), OWN_LINE_KEY),

  inspect({ folder, project }, env) {
    const { settings, state } = filesIn(folder);
    const [server, hook] = [state.get(SERVER_KEY), commandHook(settings, "SessionStart")];
    return startsLauncher(server) || hook ? setupOf(server, hook, project, env) : undefined;
  },
};

/** The `state` holds the user's MCP servers, and lies beside the settings folder unless that was moved. */
function filesIn(folder: string): Record<"settings" | "state", SettingsFile> {
  const settings = new SettingsFile(folder, "settings.json");
  return { settings, state: new SettingsFile(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json") };
}

function textIn(settings: SettingsFile, key: string[]): string | undefined {
  const value = settings.get(key);
  return typeof value === "string" ? value : undefined;
}

/** Ours runs the user's own first. One that calls Taskkeel itself stays as it is. */
function addStatusLine(settings: SettingsFile): void {
  const own = textIn(settings, LINE_KEY);
  if (own !== undefined && /taskkeel.* statusline/.test(own)) return;
  if (own === undefined) settings.remove(OWN_LINE_KEY);
  else settings.set(OWN_LINE_KEY, own);
  settings.set(["statusLine", "type"], "command");
  settings.set(LINE_KEY, globalLine("statusline", "claude"));
}

function removeStatusLine(settings: SettingsFile): void {
  const own = textIn(settings, OWN_LINE_KEY);
  settings.remove(OWN_LINE_KEY);
  if (textIn(settings, LINE_KEY) !== globalLine("statusline", "claude")) return;
  if (own === undefined) settings.remove(["statusLine"]);
  else settings.set(LINE_KEY, own);
}
