import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../../config/locale.js";
import { SERVER_NAME } from "../hooks/adapter.js";
import { type FileChange, textAsSaved } from "../install/file-change.js";
import type { Installer, Setup } from "../install/installer.js";
import { launcherVariables, readLauncher, removeLauncher, writeLauncher } from "../install/launcher.js";
import { type LauncherConfig, serverProcessSpec } from "../install/process-spec.js";
import { SettingsFile } from "../install/settings-file.js";
import { readUserLauncher, USER_LAUNCHER, userFolder } from "../install/user-folder.js";
import { PLUGIN_FILE, userSettingsFolder } from "./paths.js";

const PLUGIN = `.opencode/${PLUGIN_FILE}`;

/** The plugin adds the MCP server itself, so no settings are touched. If Taskkeel has moved, the agent goes on without. */
const LOAD_PLUGIN = `export const Taskkeel = async (input) => {
  try {
    const { createRequire } = await import("node:module");
    return createRequire(machine.cli)("./opencode.cjs").plugin(input, machine);
  } catch (error) {
    console.error("taskkeel: " + error.message.split("\\n")[0] + ". Run: taskkeel doctor");
    return {};
  }
};
`;

export const openCodeInstaller: Installer = {
  install: (installation) => writeLauncher(installation, PLUGIN, LOAD_PLUGIN),
  uninstall: (project) => removeLauncher(project, PLUGIN),

  savedVariables: (project) => launcherVariables(project, PLUGIN),

  inspect: (project, env) => setupOf(readLauncher(project, PLUGIN), project, project, env),
};

export const openCodeGlobalInstaller: Installer = {
  locate: () => userSettingsFolder(process.env),
  install: ({ project }) => [globalPlugin(project, loadGlobalPlugin())],
  uninstall: (folder) => [globalPlugin(folder, undefined)],
  inspect: (folder, env) =>
    existsSync(join(folder, PLUGIN_FILE)) ? setupOf(readUserLauncher(), folder, process.cwd(), env) : undefined,
};

function loadGlobalPlugin(): string {
  return `// Written by \`taskkeel init\` for every project.
export const Taskkeel = async (input) => {
  try {
    const { createRequire } = await import("node:module");
    const machine = createRequire(import.meta.url)(${JSON.stringify(join(userFolder(), USER_LAUNCHER))});
    return createRequire(machine.cli)("./opencode.cjs").plugin(input, machine, "global");
  } catch (error) {
    console.error("taskkeel: " + error.message.split("\\n")[0] + ". Run: taskkeel doctor");
    return {};
  }
};
`;
}

function globalPlugin(folder: string, after: string | undefined): FileChange {
  const path = join(folder, PLUGIN_FILE);
  return { path, before: textAsSaved(path), after };
}

function setupOf(
  machine: LauncherConfig | undefined,
  folder: string,
  project: string,
  env: Environment,
): Setup | undefined {
  if (!machine) return undefined;
  const key = ["mcp", SERVER_NAME, "enabled"];
  const files = ["opencode.json", "opencode.jsonc"].map((name) => join(folder, name)).filter(existsSync);
  const off = files.filter((file) => new SettingsFile(file).get(key) === false);
  return {
    server: serverProcessSpec(machine, project, env),
    switchedOff: off.map((file) => ({ file, key: key.join(".") })),
  };
}
