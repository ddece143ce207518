import { existsSync } from "node:fs";
import { join } from "node:path";
import { isRecord } from "../../schema/fields.js";
import { hasClaudeHooks, makeHooksShareable, SHARED_SERVER, SERVERS as SHARED_SERVERS } from "../claude/install.js";
import { ownFile } from "../install/file-change.js";
import { hostInstallers, type Target } from "../install/host-installers.js";
import { processSpecOf, shellProcessSpec } from "../install/process-spec.js";
import { removeServer, SERVER_KEY, setServer } from "../install/server-entry.js";
import { SettingsFile } from "../install/settings-file.js";
import { switchedOff } from "../install/switched-off.js";
import { globalCommand, globalLine } from "../install/user-folder.js";
import { EVENTS } from "./hooks.js";
import { HOOKS_FILE, LAUNCHER, userSettingsFolder } from "./paths.js";

const OWN_SERVERS = ".github/mcp.json";
const SWITCHES = { disableAllHooks: true };

export const installers = hostInstallers({
  folder: ".github",
  launcher: LAUNCHER,
  userSettingsFolder,
  nextStep: {
    project: {
      en: "Copilot CLI runs a project's hooks and servers only in a folder that you have trusted.",
      zh: "Copilot CLI 只在已信任的文件夹中运行项目的钩子和服务器。",
    },
  },

  connect(target) {
    const { isGlobal, folder, project } = target;
    const servers = new SettingsFile(serversFile(target));
    setServer(servers, isGlobal ? globalCommand("mcp") : SHARED_SERVER);
    const line = isGlobal ? globalLine("hook", "copilot") : `node ${LAUNCHER} hook copilot`;
    // Copilot CLI denies a tool whose hook fails, and this ending suits both bash and PowerShell.
    const hook = { type: "command", command: `${line}; exit 0`, timeoutSec: 10 };
    const hooks = Object.fromEntries(EVENTS.map((event) => [event, [hook]]));
    return [
      servers.change(),
      ownFile(join(folder, HOOKS_FILE), `${JSON.stringify({ version: 1, hooks }, null, 2)}\n`),
      ...(isGlobal ? [] : makeHooksShareable(project)),
    ];
  },

  disconnect(target) {
    const { isGlobal, folder, project } = target;
    const files = isGlobal
      ? [serversFile(target)]
      : [OWN_SERVERS, ...(hasClaudeHooks(project) ? [] : [SHARED_SERVERS])].map((file) => join(project, file));
    const servers = files.map((file) => new SettingsFile(file));
    servers.forEach(removeServer);
    return [...servers.map((each) => each.change()), ownFile(join(folder, HOOKS_FILE))];
  },

  inspect(target, env) {
    const { folder, project } = target;
    const hooks = new SettingsFile(join(folder, HOOKS_FILE));
    const hook = hooks.items(["hooks", "PreToolUse"]).find(isRecord);
    if (!hook) return undefined;
    const layers = [
      join(userSettingsFolder(env), "settings.json"),
      ...["settings.json", "settings.local.json"].map((name) => join(project, ".github/copilot", name)),
    ].map((path) => new SettingsFile(path));
    return {
      server: processSpecOf(new SettingsFile(serversFile(target)).get(SERVER_KEY), project, env),
      hook: shellProcessSpec(hook, project, { ...env, COPILOT_PROJECT_DIR: project }),
      switchedOff: [...switchedOff([hooks], SWITCHES), ...switchedOff(layers, SWITCHES)],
    };
  },
});

/** Of a project's two files Copilot CLI reads only the first that exists, so a new one must not hide the user's servers. */
function serversFile({ isGlobal, folder, project }: Target): string {
  if (isGlobal) return join(folder, "mcp-config.json");
  const [shared, own] = [join(project, SHARED_SERVERS), join(project, OWN_SERVERS)];
  return existsSync(own) && !existsSync(shared) ? own : shared;
}
