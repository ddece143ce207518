import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../../config/locale.js";
import { type FileChange, textAsSaved } from "../install/file-change.js";
import type { Installer, Setup } from "../install/installer.js";
import { launcherVariables, readLauncher, removeLauncher, writeLauncher } from "../install/launcher.js";
import { type LauncherConfig, serverProcessSpec } from "../install/process-spec.js";
import { readUserLauncher, USER_LAUNCHER, userFolder } from "../install/user-folder.js";
import { EXTENSION_FILE, userSettingsFolder } from "./paths.js";

const EXTENSION = `.pi/${EXTENSION_FILE}`;

export const piInstaller: Installer = {
  nextStep: {
    en: "pi has to be started in the project's top folder, and you have to trust the project.",
    zh: "pi 必须在项目的顶层文件夹中启动，并且该项目须被信任。",
  },
  install: (installation) => writeLauncher(installation, EXTENSION, loader("machine", "undefined")),
  uninstall: (project) => removeLauncher(project, EXTENSION),
  savedVariables: (project) => launcherVariables(project, EXTENSION),
  inspect: (project, env) => setupOf(readLauncher(project, EXTENSION), project, env),
};

export const piGlobalInstaller: Installer = {
  locate: () => userSettingsFolder(process.env),
  install({ project }) {
    const launcher = JSON.stringify(join(userFolder(), USER_LAUNCHER));
    const load = loader(`createRequire(${launcher})(${launcher})`, '"global"');
    return [globalExtension(project, `// Written by \`taskkeel init\` for every project.\n${load}`)];
  },
  uninstall: (folder) => [globalExtension(folder, undefined)],
  inspect: (folder, env) =>
    existsSync(join(folder, EXTENSION_FILE)) ? setupOf(readUserLauncher(), process.cwd(), env) : undefined,
};

/** Both arguments are JavaScript. The extension adds the MCP server itself, so no settings are touched. */
function loader(machine: string, origin: string): string {
  return `export default async function (pi) {
  try {
    const { createRequire } = await import("node:module");
    const config = ${machine};
    createRequire(config.cli)("./pi.cjs").extension(pi, config, ${origin});
  } catch (error) {
    // If Taskkeel has moved, the agent goes on without.
    console.error("taskkeel: " + error.message.split("\\n")[0] + ". Run: taskkeel doctor");
  }
}
`;
}

function globalExtension(folder: string, after: string | undefined): FileChange {
  const path = join(folder, EXTENSION_FILE);
  return { path, before: textAsSaved(path), after };
}

function setupOf(machine: LauncherConfig | undefined, project: string, env: Environment): Setup | undefined {
  return machine && { server: serverProcessSpec(machine, project, env), switchedOff: [] };
}
