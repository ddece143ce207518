import { join } from "node:path";
import { SERVER_NAME } from "../hooks/adapter.js";
import type { Origin } from "../hooks/origin.js";
import { commandHook, type HookGroups, onEach, servedHook, setHooks } from "../install/hook-settings.js";
import type { Installer } from "../install/installer.js";
import { RUN_COMMAND } from "../install/launcher.js";
import { processSpecOf, shellProcessSpec } from "../install/process-spec.js";
import { evalServer, refuseRemoteServer, startsLauncher } from "../install/server-entry.js";
import { SettingsFile } from "../install/settings-file.js";
import { SHARED_VARIABLES } from "../install/shared-variables.js";
import { switchedOff } from "../install/switched-off.js";
import { FIND_USER_LAUNCHER, globalCommand, globalLine } from "../install/user-folder.js";
import { SERVED_EVENTS } from "./hooks.js";
import { paths } from "./paths.js";
import { TomlFile } from "./toml-file.js";
import { codexTrust } from "./trust.js";

const SERVER_KEY = ["mcp_servers", SERVER_NAME];

/**
 * Codex starts programs in whatever subfolder it was started in, so this looks upwards for the launcher. Since it is the
 * same on every machine, the user's trust in the hooks also outlives a move of Taskkeel or Node.
 */
const findLauncher = (otherwise = ""): string =>
  `require(module.paths.map((p) => path.join(p, '../${paths.personal}')).find(fs.existsSync)${otherwise} || 'taskkeel: run taskkeel init codex')`;

export const SERVER_OPTIONS = {
  // A hook inherits the environment, and a server only what is named.
  env_vars: [...SHARED_VARIABLES],
  // Or else the model would have to search for the tools.
  omit_tools_from: ["deferred"],
};

export const installer: Installer = {
  launcher: RUN_COMMAND,
  trust: codexTrust,
  nextStep: {
    project: {
      en: "Codex runs no hook until you trust it: start codex here, trust the project, and review the hooks with /hooks.",
      zh: "Codex 不会运行未被信任的钩子：请在此处启动 codex，信任本项目，再用 /hooks 审核这些钩子。",
    },
    global: {
      en: "Codex runs no hook until you trust it: start codex, and review the hooks once with /hooks.",
      zh: "Codex 不会运行未被信任的钩子：请启动 codex，用 /hooks 审核一次这些钩子。",
    },
  },

  connect({ isGlobal, folder }) {
    const { config, hooks } = settingsIn(folder);
    // In a new worktree the settings may be there without their launcher.
    const server = evalServer(findLauncher(` || ${FIND_USER_LAUNCHER}`));
    refuseRemoteServer(config.get(SERVER_KEY), config.path);
    config.set(SERVER_KEY, { ...(isGlobal ? globalCommand("mcp") : server), ...SERVER_OPTIONS });
    const line = isGlobal ? globalLine("hook", "codex") : `node --eval "${findLauncher()}" taskkeel hook codex`;
    setHooks(hooks, hookGroups(line, isGlobal ? "global" : undefined));
    return [config.change(), hooks.change()];
  },

  disconnect({ folder }) {
    const { config, hooks } = settingsIn(folder);
    if (startsLauncher(config.get(SERVER_KEY))) config.remove(SERVER_KEY);
    setHooks(hooks, {});
    return [config.change(), hooks.change()];
  },

  inspect({ folder, project }, env) {
    const { config, hooks } = settingsIn(folder);
    const server = processSpecOf(config.get(SERVER_KEY), project, env);
    const hook = shellProcessSpec(commandHook(hooks, "SessionStart"), project, env);
    const switches = { [`${SERVER_KEY.join(".")}.enabled`]: false, "features.hooks": false };
    return server || hook ? { server, hook, switchedOff: switchedOff([config], switches) } : undefined;
  },
};

/** `line` starts a hook's process. */
export function hookGroups(line: string, origin?: Origin): HookGroups {
  return {
    // The brief must come back after a compaction even if the server has died.
    ...onEach(["SessionStart"], () => ({ type: "command", command: line, timeout: 10 })),
    ...onEach(Object.keys(SERVED_EVENTS), (event) =>
      servedHook("codex", Object.keys(SERVED_EVENTS[event] ?? {}), origin),
    ),
    // The server may be closing by then, and Codex gives these two 3 seconds at most.
    ...onEach(["Interrupt", "SessionEnd"], () => ({ type: "command", command: line, timeout: 3 })),
  };
}

function settingsIn(folder: string): { config: TomlFile; hooks: SettingsFile } {
  return { config: new TomlFile(join(folder, "config.toml")), hooks: new SettingsFile(folder, "hooks.json") };
}
