import { join } from "node:path";
import type { Environment } from "../../config/locale.js";
import { isRecord } from "../../schema/fields.js";
import type { HostPaths } from "../host.js";
import { commandHook, onEach, setHooks } from "./hook-settings.js";
import type { Installer } from "./installer.js";
import { RUN_COMMAND } from "./launcher.js";
import { processSpecOf, shellProcessSpec } from "./process-spec.js";
import { evalServer, removeServer, SERVER_KEY, setServer } from "./server-entry.js";
import { SettingsFile } from "./settings-file.js";
import { type Switches, switchedOff } from "./switched-off.js";
import { FIND_USER_LAUNCHER, globalCommand, globalLine } from "./user-folder.js";

/** A host that keeps its servers and hooks in one `settings.json`, as Gemini CLI and its fork Qwen Code do. */
interface SettingsJsonHost extends Pick<Installer, "nextStep" | "trust"> {
  name: string;
  paths: HostPaths;
  events: readonly string[];
  hookEntry(line: string): object;
  /** Keys of the server's entry, with dots between levels, and the values that they get unless the user has set them. */
  serverDefaults: Record<string, unknown>;
  switches: Switches;
}

export function settingsJsonInstaller({ name, paths, events, ...host }: SettingsJsonHost): Installer {
  const settingsIn = (folder: string): SettingsFile => new SettingsFile(folder, "settings.json");
  // In a new worktree the settings may be there without their launcher.
  const find = `require([path.resolve('${paths.personal}')].find(fs.existsSync) || ${FIND_USER_LAUNCHER} || 'taskkeel: run taskkeel init ${name}')`;

  return {
    ...host,
    launcher: RUN_COMMAND,

    connect({ isGlobal, folder }) {
      const settings = settingsIn(folder);
      setServer(settings, isGlobal ? globalCommand("mcp") : evalServer(find));
      for (const [key, value] of Object.entries(host.serverDefaults)) {
        const path = [...SERVER_KEY, ...key.split(".")];
        if (settings.get(path) === undefined) settings.set(path, value);
      }
      const line = isGlobal ? globalLine("hook", name) : `node ${paths.personal} hook ${name}`;
      const groups = onEach(events, () => host.hookEntry(line));
      setHooks(settings, groups);
      return [settings.change()];
    },

    disconnect({ folder }) {
      const settings = settingsIn(folder);
      removeServer(settings);
      setHooks(settings, {});
      return [settings.change()];
    },

    inspect({ folder, project }, env) {
      const settings = settingsIn(folder);
      const layers = [...new Set([paths.userFolder(env), join(project, `.${name}`)])].map(settingsIn);
      const variables = { ...env, [`${name.toUpperCase()}_PROJECT_DIR`]: project };
      const server = processSpecOf(withVariablesFilledIn(settings.get(SERVER_KEY), env), project, variables);
      const entry = events.map((event) => commandHook(settings, event)).find(Boolean);
      const hook = shellProcessSpec(entry, project, variables);
      return server || hook ? { server, hook, switchedOff: switchedOff(layers, host.switches) } : undefined;
    },
  };
}

function withVariablesFilledIn(entry: unknown, env: Environment): unknown {
  if (!isRecord(entry) || !isRecord(entry.env)) return entry;
  const filled = (value: unknown): string =>
    String(value).replace(/\$\{(\w+):-\}/g, (_, name: string) => env[name] ?? "");
  return { ...entry, env: Object.fromEntries(Object.entries(entry.env).map(([name, value]) => [name, filled(value)])) };
}
