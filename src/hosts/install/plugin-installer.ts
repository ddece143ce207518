import { existsSync } from "node:fs";
import { join } from "node:path";
import type { HostPaths } from "../host.js";
import { ownFile } from "./file-change.js";
import type { Installer, Setup } from "./installer.js";
import { readLauncher } from "./launcher.js";
import { serverProcessSpec } from "./process-spec.js";
import { userLauncher } from "./user-folder.js";

/** A host that loads a script of ours, which adds the MCP server itself. In a project that script is the launcher. */
interface PluginHost extends Pick<Installer, "launcher" | "nextStep"> {
  paths: HostPaths;
  /** The script for every project. `launcher` is the path of the user's launcher, in JavaScript. */
  globalBody(launcher: string): string;
  switchedOff?(folder: string): Setup["switchedOff"];
}

export function pluginInstaller({ paths, globalBody, switchedOff, ...host }: PluginHost): Installer {
  const script = (): string =>
    `// Written by \`taskkeel init\` for every project.\n${globalBody(JSON.stringify(userLauncher()))}`;
  return {
    ...host,
    connect: ({ isGlobal, folder }) => (isGlobal ? [ownFile(join(folder, paths.userHooks), script())] : []),
    disconnect: ({ isGlobal, folder }) => (isGlobal ? [ownFile(join(folder, paths.userHooks))] : []),
    inspect({ isGlobal, folder, project }, env) {
      if (isGlobal && !existsSync(join(folder, paths.userHooks))) return undefined;
      const machine = readLauncher(isGlobal ? userLauncher() : join(project, paths.personal));
      if (!machine) return undefined;
      return {
        server: serverProcessSpec(machine, project, env),
        switchedOff: switchedOff?.(isGlobal ? folder : project),
      };
    },
  };
}
