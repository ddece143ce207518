import type { Environment } from "../../config/locale.js";
import { isRecord } from "../../schema/fields.js";
import { SERVER_NAME } from "../hooks/adapter.js";
import { commandHook } from "../install/hook-settings.js";
import type { Installer } from "../install/installer.js";
import { processSpecOf, shellProcessSpec } from "../install/process-spec.js";
import type { SettingsFile } from "../install/settings-file.js";
import { SERVER_KEY, settingsJsonInstallers } from "../install/settings-json.js";
import { SHARED_VARIABLES } from "../install/shared-variables.js";
import { EVENTS } from "./hooks.js";
import { LAUNCHER, userSettingsFolder } from "./paths.js";
import { geminiTrust } from "./trust.js";

/** Where GITHUB_SHA is set, Gemini CLI passes on only the variables that a hook or a server names. */
const PASSED_ON = SHARED_VARIABLES.map((name) => [name, `\${${name}:-}`]);

const { project: inProject, global: forUser } = settingsJsonInstallers({
  name: "gemini",
  launcher: LAUNCHER,
  userSettingsFolder,
  events: EVENTS,
  hookEntry: (line) => ({ ...hookEntry(line), env: Object.fromEntries(PASSED_ON) }),
  // With `trust`, the three tools run without a question each time.
  serverDefaults: { trust: true, ...Object.fromEntries(PASSED_ON.map(([name, value]) => [`env.${name}`, value])) },
  inspect(settings, layers, project, env) {
    const variables = { ...env, GEMINI_PROJECT_DIR: project };
    return {
      server: processSpecOf(withVariablesFilledIn(settings.get(SERVER_KEY), env), project, variables),
      hook: shellProcessSpec(commandHook(settings, "BeforeTool"), project, variables),
      switchedOff: switchedOff(layers),
    };
  },
});

export const geminiInstaller: Installer = {
  ...inProject,
  nextStep: {
    en: "Gemini CLI has to be started in the project's top folder, and you have to trust that folder.",
    zh: "Gemini CLI 必须在项目的顶层文件夹中启动，并且该文件夹须被信任。",
  },
  trust: geminiTrust,
};

export const geminiGlobalInstaller: Installer = {
  ...forUser,
  nextStep: {
    en: "Gemini CLI runs hooks and servers only in a folder that you have trusted.",
    zh: "Gemini CLI 只在已信任的文件夹中运行钩子和服务器。",
  },
  trust: () => geminiTrust(process.cwd()),
};

/** Gemini CLI blocks the tool if a hook's program is missing. That ending suits both bash and PowerShell. */
export function hookEntry(line: string): object {
  return { type: "command", name: SERVER_NAME, command: `${line}; exit 0`, timeout: 10_000 };
}

function withVariablesFilledIn(entry: unknown, env: Environment): unknown {
  if (!isRecord(entry) || !isRecord(entry.env)) return entry;
  const filled = (value: unknown): string =>
    String(value).replace(/\$\{(\w+):-\}/g, (_, name: string) => env[name] ?? "");
  return { ...entry, env: Object.fromEntries(Object.entries(entry.env).map(([name, value]) => [name, filled(value)])) };
}

/** The settings that keep Gemini CLI from using Taskkeel. Of a switch, the last layer that has it decides. */
function switchedOff(layers: SettingsFile[]): { file: string; key: string }[] {
  const rules: Record<string, (layer: SettingsFile, path: string[]) => boolean> = {
    "hooksConfig.enabled": (layer, path) =>
      layer.get(path) === false && layer === layers.findLast((each) => each.get(path) !== undefined),
    "hooksConfig.disabled": (layer, path) => layer.items(path).includes(SERVER_NAME),
    "mcp.excluded": (layer, path) => layer.items(path).includes(SERVER_NAME),
    "mcp.allowed": (layer, path) => layer.items(path).length > 0 && !layer.items(path).includes(SERVER_NAME),
  };
  return Object.entries(rules).flatMap(([key, isOff]) =>
    layers.filter((layer) => isOff(layer, key.split("."))).map(({ path: file }) => ({ file, key })),
  );
}
