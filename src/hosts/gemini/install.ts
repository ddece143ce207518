import { homedir } from "node:os";
import { join } from "node:path";
import { commandHook, setHooks } from "../hook-settings.js";
import { SERVER_NAME } from "../host.js";
import type { Installer } from "../installer.js";
import { launchOf, shellLaunch } from "../launch.js";
import { RUN_COMMAND, refuseRemoteServer, removeLauncher, startsLauncher, writeLauncher } from "../launcher.js";
import { SettingsFile } from "../settings-file.js";
import { EVENTS } from "./hooks.js";

const SETTINGS = ".gemini/settings.json";
const LAUNCHER = ".gemini/taskkeel.cjs";
const SERVER_KEY = ["mcpServers", SERVER_NAME];

const SERVER = { command: "node", args: [LAUNCHER, "mcp"] };
/** Gemini CLI blocks the tool if a hook's program is missing. That ending suits both bash and PowerShell. */
const HOOK = { type: "command", name: SERVER_NAME, command: `node ${LAUNCHER} hook gemini; exit 0`, timeout: 10_000 };

export const geminiInstaller: Installer = {
  title: "Gemini CLI",

  install(installation) {
    const settings = new SettingsFile(join(installation.project, SETTINGS));
    refuseRemoteServer(settings.get(SERVER_KEY), settings.path);
    // This lets the three tools run without a question each time.
    const trust = settings.get([...SERVER_KEY, "trust"]) ?? true;
    for (const [key, value] of Object.entries({ ...SERVER, trust })) settings.set([...SERVER_KEY, key], value);
    setHooks(
      settings,
      EVENTS.map((event) => [event, { hooks: [HOOK] }]),
    );
    return [settings.change(), ...writeLauncher(installation, LAUNCHER, RUN_COMMAND)];
  },

  uninstall(project) {
    const settings = new SettingsFile(join(project, SETTINGS));
    if (startsLauncher(settings.get(SERVER_KEY))) settings.remove(SERVER_KEY);
    setHooks(settings, []);
    return [settings.change(), ...removeLauncher(project, LAUNCHER)];
  },

  inspect(project, env) {
    const settings = new SettingsFile(join(project, SETTINGS));
    const variables = { ...env, GEMINI_PROJECT_DIR: project };
    const server = launchOf(settings.get(SERVER_KEY), project, variables);
    const hook = shellLaunch(commandHook(settings, "BeforeTool"), project, variables);
    if (!server && !hook) return undefined;

    const layers = [new SettingsFile(join(env.GEMINI_CLI_HOME ?? homedir(), SETTINGS)), settings];
    const enabled = ["hooksConfig", "enabled"];
    const decisive = layers.findLast((layer) => layer.get(enabled) !== undefined);
    const listed = layers.flatMap((layer) =>
      ["hooksConfig.disabled", "mcp.excluded"]
        .filter((key) => layer.items(key.split(".")).includes(SERVER_NAME))
        .map((key) => ({ file: layer.path, key })),
    );
    const off = decisive?.get(enabled) === false ? [{ file: decisive.path, key: enabled.join(".") }] : [];
    const leftOut = layers
      .filter(
        (layer) => layer.items(["mcp", "allowed"]).length > 0 && !layer.items(["mcp", "allowed"]).includes(SERVER_NAME),
      )
      .map((layer) => ({ file: layer.path, key: "mcp.allowed" }));
    return { server, hook, switchedOff: [...off, ...listed, ...leftOut] };
  },
};
