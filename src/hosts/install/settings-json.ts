import { join } from "node:path";
import type { Environment } from "../../config/locale.js";
import { SERVER_NAME } from "../hooks/adapter.js";
import type { FileChange } from "./file-change.js";
import { setHooks } from "./hook-settings.js";
import type { Installer, Setup } from "./installer.js";
import {
  launcherVariables,
  RUN_COMMAND,
  refuseRemoteServer,
  removeLauncher,
  startsLauncher,
  writeLauncher,
} from "./launcher.js";
import { SettingsFile } from "./settings-file.js";
import { FIND_USER_LAUNCHER, globalCommand, globalLine } from "./user-folder.js";

export const SERVER_KEY = ["mcpServers", SERVER_NAME];

const SETTINGS = "settings.json";

/** A host that keeps its servers and hooks in one `settings.json`, as Gemini CLI and its fork Qwen Code do. */
export interface SettingsJsonHost {
  name: string;
  /** The launcher's path in a project. The project's settings are beside it. */
  launcher: string;
  userSettingsFolder(env: Environment): string;
  events: readonly string[];
  hookEntry(line: string): object;
  /** Keys of the server's entry, with dots between levels, and the values that they get unless the user has set them. */
  serverDefaults: Record<string, unknown>;
  /** `layers` are the user's settings and then the project's. */
  inspect(settings: SettingsFile, layers: SettingsFile[], project: string, env: Environment): Setup;
}

export function settingsJsonInstallers(host: SettingsJsonHost): Record<"project" | "global", Installer> {
  const { name, launcher } = host;
  const settingsOf = (project: string): string => join(project, launcher, "..", SETTINGS);
  // In a new worktree the settings may be there without their launcher.
  const find = `require([path.resolve('${launcher}')].find(fs.existsSync) || ${FIND_USER_LAUNCHER} || 'taskkeel: run taskkeel init ${name}')`;
  const server = { command: "node", args: ["--eval", find, "taskkeel", "mcp"] };

  const inspect = (file: string, project: string, env: Environment): Setup | undefined => {
    const paths = new Set([join(host.userSettingsFolder(env), SETTINGS), settingsOf(project)]);
    const settings = new SettingsFile(file);
    const setup = host.inspect(
      settings,
      [...paths].map((path) => new SettingsFile(path)),
      project,
      env,
    );
    return setup.server || setup.hook ? setup : undefined;
  };

  return {
    project: {
      install: (installation) => [
        connect(host, settingsOf(installation.project), server, `node ${launcher} hook ${name}`),
        ...writeLauncher(installation, launcher, RUN_COMMAND),
      ],
      uninstall: (project) => [disconnect(settingsOf(project)), ...removeLauncher(project, launcher)],
      savedVariables: (project) => launcherVariables(project, launcher),
      inspect: (project, env) => inspect(settingsOf(project), project, env),
    },
    global: {
      locate: () => host.userSettingsFolder(process.env),
      install: ({ project: folder }) => [
        connect(host, join(folder, SETTINGS), globalCommand("mcp"), globalLine("hook", name)),
      ],
      uninstall: (folder) => [disconnect(join(folder, SETTINGS))],
      inspect: (folder, env) => inspect(join(folder, SETTINGS), process.cwd(), env),
    },
  };
}

function connect(host: SettingsJsonHost, file: string, server: object, line: string): FileChange {
  const settings = new SettingsFile(file);
  refuseRemoteServer(settings.get(SERVER_KEY), file);
  for (const [key, value] of Object.entries(server)) settings.set([...SERVER_KEY, key], value);
  for (const [key, value] of Object.entries(host.serverDefaults)) {
    const path = [...SERVER_KEY, ...key.split(".")];
    if (settings.get(path) === undefined) settings.set(path, value);
  }
  setHooks(
    settings,
    host.events.map((event) => [event, { hooks: [host.hookEntry(line)] }]),
  );
  return settings.change();
}

function disconnect(file: string): FileChange {
  const settings = new SettingsFile(file);
  if (startsLauncher(settings.get(SERVER_KEY))) settings.remove(SERVER_KEY);
  setHooks(settings, []);
  return settings.change();
}
