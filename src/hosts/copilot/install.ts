import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../../config/locale.js";
import { isRecord } from "../../schema/fields.js";
import { hasClaudeHooks, makeHooksShareable, SHARED_SERVER, SERVERS as SHARED_SERVERS } from "../claude/install.js";
import { SERVER_NAME } from "../hooks/adapter.js";
import { type FileChange, textAsSaved } from "../install/file-change.js";
import type { Installer, Setup } from "../install/installer.js";
import {
  launcherVariables,
  RUN_COMMAND,
  refuseRemoteServer,
  removeLauncher,
  startsLauncher,
  writeLauncher,
} from "../install/launcher.js";
import { processSpecOf, shellProcessSpec } from "../install/process-spec.js";
import { SettingsFile } from "../install/settings-file.js";
import { globalCommand, globalLine } from "../install/user-folder.js";
import { EVENTS } from "./hooks.js";
import { HOOKS_FILE, LAUNCHER, userSettingsFolder } from "./paths.js";

const HOOKS = `.github/${HOOKS_FILE}`;
const OWN_SERVERS = ".github/mcp.json";
const USER_SERVERS = "mcp-config.json";
const SERVER_KEY = ["mcpServers", SERVER_NAME];

export const copilotInstaller: Installer = {
  nextStep: {
    en: "Copilot CLI runs a project's hooks and servers only in a folder that you have trusted.",
    zh: "Copilot CLI 只在已信任的文件夹中运行项目的钩子和服务器。",
  },
  install(installation) {
    const { project } = installation;
    return [
      addServer(serversFile(project), SHARED_SERVER),
      writeHooks(join(project, HOOKS), `node ${LAUNCHER} hook copilot`),
      ...writeLauncher(installation, LAUNCHER, RUN_COMMAND),
      ...makeHooksShareable(project),
    ];
  },
  uninstall: (project) => [
    ...[OWN_SERVERS, ...(hasClaudeHooks(project) ? [] : [SHARED_SERVERS])].map((file) =>
      removeServer(join(project, file)),
    ),
    writeHooks(join(project, HOOKS), undefined),
    ...removeLauncher(project, LAUNCHER),
  ],
  savedVariables: (project) => launcherVariables(project, LAUNCHER),
  inspect: (project, env) => inspect(join(project, HOOKS), serversFile(project), project, env),
};

export const copilotGlobalInstaller: Installer = {
  locate: () => userSettingsFolder(process.env),
  install: ({ project: folder }) => [
    addServer(join(folder, USER_SERVERS), globalCommand("mcp")),
    writeHooks(join(folder, HOOKS_FILE), globalLine("hook", "copilot")),
  ],
  uninstall: (folder) => [removeServer(join(folder, USER_SERVERS)), writeHooks(join(folder, HOOKS_FILE), undefined)],
  inspect: (folder, env) => inspect(join(folder, HOOKS_FILE), join(folder, USER_SERVERS), process.cwd(), env),
};

/** Copilot CLI reads only the first of these two that exists, so a new file must not hide the user's servers. */
function serversFile(project: string): string {
  return (
    [SHARED_SERVERS, OWN_SERVERS].map((file) => join(project, file)).find(existsSync) ?? join(project, SHARED_SERVERS)
  );
}

function addServer(file: string, server: object): FileChange {
  const settings = new SettingsFile(file);
  refuseRemoteServer(settings.get(SERVER_KEY), file);
  for (const [key, value] of Object.entries(server)) settings.set([...SERVER_KEY, key], value);
  return settings.change();
}

function removeServer(file: string): FileChange {
  const settings = new SettingsFile(file);
  if (startsLauncher(settings.get(SERVER_KEY))) settings.remove(SERVER_KEY);
  return settings.change();
}

/** The file is Taskkeel's own. Copilot CLI denies a tool whose hook fails, and this ending suits both bash and PowerShell. */
function writeHooks(path: string, line: string | undefined): FileChange {
  const hook = { type: "command", command: `${line}; exit 0`, timeoutSec: 10 };
  const hooks = Object.fromEntries(EVENTS.map((event) => [event, [hook]]));
  return { path, before: textAsSaved(path), after: line && `${JSON.stringify({ version: 1, hooks }, null, 2)}\n` };
}

function inspect(hooksFile: string, servers: string, project: string, env: Environment): Setup | undefined {
  const hooks = new SettingsFile(hooksFile);
  const hook = hooks.items(["hooks", "PreToolUse"]).find(isRecord);
  if (!hook) return undefined;

  const layers = [
    join(userSettingsFolder(env), "settings.json"),
    ...["settings.json", "settings.local.json"].map((name) => join(project, ".github/copilot", name)),
  ].map((path) => new SettingsFile(path));
  const decisive = layers.findLast((layer) => layer.get(["disableAllHooks"]) !== undefined);
  return {
    server: processSpecOf(new SettingsFile(servers).get(SERVER_KEY), project, env),
    hook: shellProcessSpec(hook, project, { ...env, COPILOT_PROJECT_DIR: project }),
    switchedOff: [hooks, decisive].flatMap((layer) =>
      layer?.get(["disableAllHooks"]) ? [{ file: layer.path, key: "disableAllHooks" }] : [],
    ),
  };
}
