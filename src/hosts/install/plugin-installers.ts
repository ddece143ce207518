import { existsSync } from "node:fs";
import { join } from "node:path";
import { ownFile } from "./file-change.js";
import { type HostSettings, hostInstallers, type Installers } from "./host-installers.js";
import type { Setup } from "./installer.js";
import { readLauncher } from "./launcher.js";
import { serverProcessSpec } from "./process-spec.js";
import { readUserLauncher, USER_LAUNCHER, userFolder } from "./user-folder.js";

/** A host that loads a script of ours, which adds the MCP server itself. In a project that script is the launcher. */
interface PluginHost extends Pick<HostSettings, "folder" | "launcherBody" | "userSettingsFolder" | "nextStep"> {
  /** The script's path within a folder of settings. */
  file: string;
  /** The script for every project. `launcher` is the path of the user's launcher, in JavaScript. */
  globalBody(launcher: string): string;
  switchedOff?(folder: string): Setup["switchedOff"];
}

export function pluginInstallers({ file, globalBody, switchedOff, ...host }: PluginHost): Installers {
  const script = (): string =>
    `// Written by \`taskkeel init\` for every project.\n${globalBody(JSON.stringify(join(userFolder(), USER_LAUNCHER)))}`;
  return hostInstallers({
    ...host,
    launcher: `${host.folder}/${file}`,
    connect: ({ isGlobal, folder }) => (isGlobal ? [ownFile(join(folder, file), script())] : []),
    disconnect: ({ isGlobal, folder }) => (isGlobal ? [ownFile(join(folder, file))] : []),
    inspect({ isGlobal, folder, project }, env) {
      const machine =
        isGlobal && existsSync(join(folder, file)) ? readUserLauncher() : readLauncher(join(folder, file));
      const settings = isGlobal ? folder : project;
      return (
        machine && { server: serverProcessSpec(machine, project, env), switchedOff: switchedOff?.(settings) ?? [] }
      );
    },
  });
}
