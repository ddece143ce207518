import { existsSync } from "node:fs";
import { join } from "node:path";
import { isRecord } from "../../schema/fields.js";
import { hasClaudeHooks, makeHooksShareable, SHARED_SERVER, SERVERS as SHARED_SERVERS } from "../claude/install.js";
import { ownFile } from "../install/file-change.js";
import type { Installer, Target } from "../install/installer.js";
import { RUN_COMMAND } from "../install/launcher.js";
import { processSpecOf, shellProcessSpec } from "../install/process-spec.js";
import { removeServer, SERVER_KEY, setServer } from "../install/server-entry.js";
import { SettingsFile } from "../install/settings-file.js";
import { switchedOff } from "../install/switched-off.js";
import { globalCommand, globalLine } from "../install/user-folder.js";
import { EVENTS } from "./hooks.js";
import { PROJECT_HOOKS, paths } from "./paths.js";

const OWN_SERVERS = ".github/mcp.json";
const SWITCHES = { disableAllHooks: true };

export const installer: Installer = {
  launcher: RUN_COMMAND,
  nextStep: {
    project: {
      en: "Copilot CLI runs a project's hooks and servers only in a folder that you have trusted.",
      zh: "Copilot CLI 只在已信任的文件夹中运行项目的钩子和服务器。",
    },
  },

  connect(target) {
    const { isGlobal, project } = target;
    const servers = new SettingsFile(serversFile(target));
    setServer(servers, isGlobal ? globalCommand("mcp") : SHARED_SERVER);
    const line = isGlobal ? globalLine("hook", "copilot") : `node ${paths.personal} hook copilot`;
    // Copilot CLI denies a tool whose hook fails, and this ending suits both bash and PowerShell.
    const hook = { type: "command", command: `${line}; exit 0`, timeoutSec: 10 };
    const hooks = Object.fromEntries(EVENTS.map((event) => [event, [hook]]));
    return [
      servers.change(),
      ownFile(hooksFile(target), `${JSON.stringify({ version: 1, hooks }, null, 2)}\n`),
      ...(isGlobal ? [] : makeHooksShareable(project)),
    ];
  },

  disconnect(target) {
    const { isGlobal, project } = target;
    const files = [isGlobal ? serversFile(target) : join(project, OWN_SERVERS)];
    if (!isGlobal && !hasClaudeHooks(project)) files.push(join(project, SHARED_SERVERS));
    const servers = files.map((file) => new SettingsFile(file));
    servers.forEach(removeServer);
    return [...servers.map((each) => each.change()), ownFile(hooksFile(target))];
  },

  inspect(target, env) {
    const { project } = target;
    const hooks = new SettingsFile(hooksFile(target));
    const hook = hooks.items(["hooks", "PreToolUse"]).find(isRecord);
    if (!hook) return undefined;
    const layers = [
      new SettingsFile(paths.userFolder(env), "settings.json"),
      ...["settings.json", "settings.local.json"].map((name) => new SettingsFile(project, ".github/copilot", name)),
    ];
    return {
      server: processSpecOf(new SettingsFile(serversFile(target)).get(SERVER_KEY), project, env),
      hook: shellProcessSpec(hook, project, { ...env, COPILOT_PROJECT_DIR: project }),
      switchedOff: [...switchedOff([hooks], SWITCHES), ...switchedOff(layers, SWITCHES)],
    };
  },
};

function hooksFile({ isGlobal, folder, project }: Target): string {
  return isGlobal ? join(folder, paths.userHooks) : join(project, PROJECT_HOOKS);
}

/** Of a project's two files Copilot CLI reads only the first that exists, so a new one must not hide the user's servers. */
function serversFile({ isGlobal, folder, project }: Target): string {
  if (isGlobal) return join(folder, "mcp-config.json");
  const [shared, own] = [join(project, SHARED_SERVERS), join(project, OWN_SERVERS)];
  return existsSync(own) && !existsSync(shared) ? own : shared;
}
