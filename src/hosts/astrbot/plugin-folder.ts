import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, posix, sep } from "node:path";
import { builtFolder } from "../../files/built-folder.js";
import { rename } from "../../files/rename.js";
import { commandFiles } from "../install/command-files.js";
import { errorLine } from "../install/process-spec.js";
import { SettingsFile } from "../install/settings-file.js";
import { PLUGIN_NAME } from "./settings.js";

// The plugin as it lies in AstrBot's data folder: its Python with the client's, the page, and under `runtime` a copy of this package.

interface Manifest {
  version: string;
}

export function pluginFolder(data: string): string {
  return join(data, "plugins", PLUGIN_NAME);
}

/** Every file of the plugin by its path, from the built package in `top`. None is tied to a system or a processor. */
export function pluginFiles(top: string): Map<string, Buffer> {
  const files = new Map<string, Buffer>();
  const add = (from: string, to: string): void => {
    if (/^__pycache__$|\.pyi$/.test(basename(from))) return;
    if (statSync(from).isFile()) files.set(to, readFileSync(from));
    else for (const name of readdirSync(from).sort()) add(join(from, name), posix.join(to, name));
  };
  add(join(top, "plugins", "astrbot"), "");
  add(join(top, "python", "taskkeel"), "client");
  add(join(top, "LICENSE"), "LICENSE");
  add(join(top, "dist", "web"), "pages/dashboard");
  for (const [name, content] of commandFiles(join(top, "dist")))
    files.set(`runtime/dist/${name.replaceAll(sep, "/")}`, content);
  const { version } = manifestIn(top);
  files.set(
    "metadata.yaml",
    Buffer.from(String(files.get("metadata.yaml")).replace(/^version:.*/m, `version: ${version}`)),
  );
  const manifest = JSON.stringify({ private: true, version }, null, 2);
  return files.set("runtime/package.json", Buffer.from(`${manifest}\n`));
}

export function installPlugin(data: string): void {
  // Not under `plugins`, where AstrBot would load what an interrupted install left.
  const staged = join(data, `.${PLUGIN_NAME}.new`);
  rmSync(staged, { recursive: true, force: true });
  for (const [path, content] of pluginFiles(dirname(builtFolder()))) {
    mkdirSync(dirname(join(staged, path)), { recursive: true });
    writeFileSync(join(staged, path), content);
  }

  mkdirSync(join(data, "plugins"), { recursive: true });
  removePlugin(data);
  rename(staged, pluginFolder(data));
}

export function removePlugin(data: string): void {
  rmSync(pluginFolder(data), { recursive: true, force: true });
}

export function installedVersion(data: string): string | undefined {
  const runtime = join(pluginFolder(data), "runtime");
  return existsSync(join(runtime, "package.json")) ? manifestIn(runtime).version : undefined;
}

/** Starts the plugin's process with the settings that AstrBot has saved, and returns what it says of itself. */
export function probePlugin(data: string): string {
  const settings = new SettingsFile(join(data, "config", `${PLUGIN_NAME}_config.json`)).get([]);
  const args = [
    join(pluginFolder(data), "runtime", "dist", "astrbot.cjs"),
    data,
    JSON.stringify(settings),
    "--dry-run",
  ];
  const { error, stdout, stderr } = spawnSync("node", args, { encoding: "utf8", timeout: 15_000 });
  if (error || !stdout) throw error ?? new Error(errorLine(stderr));
  return (JSON.parse(stdout) as { summary: string }).summary;
}

function manifestIn(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Manifest;
}
