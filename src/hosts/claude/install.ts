import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Environment } from "../../config/locale.js";
import { isRecord } from "../../schema/fields.js";
import * as copilot from "../copilot/paths.js";
import { SERVER_NAME } from "../hooks/adapter.js";
import type { Change } from "../install/file-change.js";
import { commandHook, setHooks } from "../install/hook-settings.js";
import type { Installer, Setup } from "../install/installer.js";
import { processSpecOf } from "../install/process-spec.js";
import { evalServer, SERVER_KEY } from "../install/server-entry.js";
import { SettingsFile } from "../install/settings-file.js";
import { listsServer, switchedOff } from "../install/switched-off.js";
import { FIND_USER_LAUNCHER } from "../install/user-folder.js";
import { hookGroups, shareableHookGroups } from "./hook-groups.js";
import { PERSONAL_SETTINGS, paths } from "./paths.js";

export const SERVERS = ".mcp.json";

/**
 * Teams commit `.mcp.json`, so this machine's path stays in the personal settings, whose `env` the server inherits.
 * Claude Code expands variables in `.mcp.json` too early to see those, so Node does the look-up. For a teammate who has
 * no such setting yet, Node's error then says what to do.
 */
const FIND_CLI = "require(process.env.TASKKEEL_CLI || 'taskkeel: run taskkeel init claude')";
/**
 * Copilot CLI and Qwen Code start the servers of `.mcp.json` too, without that `env`, and Copilot CLI may do so in a
 * subfolder. So this one also looks for the launchers, and then in the personal settings themselves.
 */
const FIND_ANY_CLI = [
  "const up = (d) => fs.existsSync(path.join(d, '.git')) ? d : d === path.dirname(d) ? process.cwd() : up(path.dirname(d));",
  "const own = (file) => [path.join(up(process.cwd()), file)].find(fs.existsSync);",
  "const saved = (file) => file && Object.assign(process.env, require(file).env).TASKKEEL_CLI;",
  `require(process.env.TASKKEEL_CLI || own('${copilot.paths.personal}') || ${FIND_USER_LAUNCHER} ||`,
  `saved(own('${PERSONAL_SETTINGS}')) || 'taskkeel: run taskkeel init claude, or init copilot')`,
].join(" ");
const SERVER = { ...evalServer(FIND_CLI), alwaysLoad: true };
export const SHARED_SERVER = { ...evalServer(FIND_ANY_CLI), alwaysLoad: true };
export const PERMISSION = `mcp__${SERVER_NAME}`;
/** Names the variables that `init` was given, since the user may have set others of ours. */
const ADDED_VARIABLES = "TASKKEEL_INIT_ADDED";

export const claudeInstaller: Installer = {
  connect({ project }, { cli, env: variables }) {
    const [servers, settings] = [new SettingsFile(project, SERVERS), personalSettings(project)];
    const env = servers.get([...SERVER_KEY, "env"]);
    const isShared = sharesWithCopilot(project, settings);
    // An entry that serves only Claude Code stays until another host needs it, since a team may have committed it.
    const isPlain = isDeepStrictEqual(servers.get([...SERVER_KEY, "args"]), SERVER.args);
    const server = isPlain && !isShared ? SERVER : SHARED_SERVER;
    servers.set(SERVER_KEY, env ? { ...server, env } : server);

    for (const [name, value] of Object.entries({ TASKKEEL_CLI: cli, ...variables })) settings.set(["env", name], value);
    const added = new Set([...addedVariables(settings), ...Object.keys(variables)]);
    if (added.size > 0) settings.set(["env", ADDED_VARIABLES], [...added].join(" "));
    settings.removeItems(["disabledMcpjsonServers"], (name) => name === SERVER_NAME);
    settings.include(["enabledMcpjsonServers"], SERVER_NAME);
    settings.include(["permissions", "allow"], PERMISSION);
    const hook = { command: "node", args: [cli, "hook", "claude"] };
    setHooks(settings, isShared ? shareableHookGroups(hook) : hookGroups(hook));
    return [servers.change(), settings.change()];
  },

  disconnect({ project }) {
    const [servers, settings] = [new SettingsFile(project, SERVERS), personalSettings(project)];
    if (!hasCopilotHooks(project)) servers.remove(SERVER_KEY);
    for (const name of ["TASKKEEL_CLI", ADDED_VARIABLES, ...addedVariables(settings)]) settings.remove(["env", name]);
    settings.removeItems(["enabledMcpjsonServers"], (name) => name === SERVER_NAME);
    settings.removeItems(["permissions", "allow"], (rule) => rule === PERMISSION);
    setHooks(settings, {});
    return [servers.change(), settings.change()];
  },

  savedVariables(project) {
    const env = personalSettings(project).get(["env"]);
    return isRecord(env) ? env : undefined;
  },

  inspect({ project }, env) {
    const hook = commandHook(personalSettings(project), "SessionStart");
    const server = new SettingsFile(project, SERVERS).get(SERVER_KEY);
    return hook || (server && !hasCopilotHooks(project)) ? setupOf(server, hook, project, env) : undefined;
  },
};

function personalSettings(project: string): SettingsFile {
  return new SettingsFile(project, PERSONAL_SETTINGS);
}

export function hasClaudeHooks(project: string): boolean {
  return commandHook(personalSettings(project), "SessionStart") !== undefined;
}

/** Rewrites the hooks that Claude Code has in this project, if it has any, so that Copilot CLI can read their file. */
export function makeHooksShareable(project: string): Change[] {
  const settings = personalSettings(project);
  const hook = commandHook(settings, "SessionStart");
  if (!hook) return [];
  setHooks(settings, shareableHookGroups({ command: "node", args: [hook.args ?? []].flat().map(String) }));
  return [settings.change()];
}

function hasCopilotHooks(project: string): boolean {
  return existsSync(join(project, copilot.PROJECT_HOOKS));
}

/** Until Copilot CLI is connected, hooks keep the form that they have, and new ones go by whether the user has run it. */
function sharesWithCopilot(project: string, settings: SettingsFile): boolean {
  const folder = copilot.paths.userFolder(process.env);
  if (hasCopilotHooks(project) || existsSync(join(folder, copilot.paths.userHooks))) return true;
  const hook = commandHook(settings, "SessionStart");
  return hook ? "bash" in hook : existsSync(folder);
}

function addedVariables(settings: SettingsFile): string[] {
  return String(settings.get(["env", ADDED_VARIABLES]) ?? "").match(/TASKKEEL_\w+/g) ?? [];
}

/** How Claude Code would start these two entries in `project`. */
export function setupOf(server: unknown, hook: unknown, project: string, env: Environment): Setup {
  const folders = [paths.userFolder(env), join(project, ".claude")];
  const layers = [...folders.map((folder) => new SettingsFile(folder, "settings.json")), personalSettings(project)];
  const variables: Record<string, string> = Object.assign({}, env, ...layers.map((layer) => layer.get(["env"])), {
    CLAUDE_PROJECT_DIR: project,
  });
  return {
    server: processSpecOf(server, project, variables),
    hook: processSpecOf(hook, project, variables),
    switchedOff: switchedOff(layers, {
      disableAllHooks: true,
      disabledMcpjsonServers: listsServer,
      "permissions.deny": (rules) => rules.some((rule) => String(rule).startsWith(PERMISSION)),
    }),
  };
}
