import { dirname, join } from "node:path";
import type { Environment } from "../../config/locale.js";
import { isRecord } from "../../schema/fields.js";
import { commandHook, setHooks } from "./hook-settings.js";
import { type HostSettings, hostInstallers, type Installers } from "./host-installers.js";
import { processSpecOf, shellProcessSpec } from "./process-spec.js";
import { removeServer, SERVER_KEY, setServer } from "./server-entry.js";
import { SettingsFile } from "./settings-file.js";
import { type Switches, switchedOff } from "./switched-off.js";
import { FIND_USER_LAUNCHER, globalCommand, globalLine } from "./user-folder.js";

/** A host that keeps its servers and hooks in one `settings.json`, as Gemini CLI and its fork Qwen Code do. */
interface SettingsJsonHost extends Pick<HostSettings, "launcher" | "userSettingsFolder" | "nextStep" | "trust"> {
  name: string;
  events: readonly string[];
  hookEntry(line: string): object;
  /** Keys of the server's entry, with dots between levels, and the values that they get unless the user has set them. */
  serverDefaults: Record<string, unknown>;
  switches: Switches;
}

export function settingsJsonInstallers(host: SettingsJsonHost): Installers {
  const { name, launcher, events } = host;
  const settingsIn = (folder: string): SettingsFile => new SettingsFile(join(folder, "settings.json"));
  // In a new worktree the settings may be there without their launcher.
  const find = `require([path.resolve('${launcher}')].find(fs.existsSync) || ${FIND_USER_LAUNCHER} || 'taskkeel: run taskkeel init ${name}')`;

  return hostInstallers({
    ...host,
    folder: dirname(launcher),

    connect({ isGlobal, folder }) {
      const settings = settingsIn(folder);
      setServer(
        settings,
        isGlobal ? globalCommand("mcp") : { command: "node", args: ["--eval", find, "taskkeel", "mcp"] },
      );
      for (const [key, value] of Object.entries(host.serverDefaults)) {
        const path = [...SERVER_KEY, ...key.split(".")];
        if (settings.get(path) === undefined) settings.set(path, value);
      }
      const hooks = [host.hookEntry(isGlobal ? globalLine("hook", name) : `node ${launcher} hook ${name}`)];
      setHooks(
        settings,
        events.map((event) => [event, { hooks }]),
      );
      return [settings.change()];
    },

    disconnect({ folder }) {
      const settings = settingsIn(folder);
      removeServer(settings);
      setHooks(settings, []);
      return [settings.change()];
    },

    inspect({ folder, project }, env) {
      const settings = settingsIn(folder);
      const layers = [...new Set([host.userSettingsFolder(env), join(project, dirname(launcher))])].map(settingsIn);
      const variables = { ...env, [`${name.toUpperCase()}_PROJECT_DIR`]: project };
      const server = processSpecOf(withVariablesFilledIn(settings.get(SERVER_KEY), env), project, variables);
      const hook = shellProcessSpec(
        events.map((event) => commandHook(settings, event)).find(Boolean),
        project,
        variables,
      );
      return server || hook ? { server, hook, switchedOff: switchedOff(layers, host.switches) } : undefined;
    },
  });
}

function withVariablesFilledIn(entry: unknown, env: Environment): unknown {
  if (!isRecord(entry) || !isRecord(entry.env)) return entry;
  const filled = (value: unknown): string =>
    String(value).replace(/\$\{(\w+):-\}/g, (_, name: string) => env[name] ?? "");
  return { ...entry, env: Object.fromEntries(Object.entries(entry.env).map(([name, value]) => [name, filled(value)])) };
}
