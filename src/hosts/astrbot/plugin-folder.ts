import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, posix, sep } from "node:path";
import { commandFiles } from "../install/command-files.js";
import { PLUGIN_NAME } from "./settings.js";

// The plugin as it lies in AstrBot's data folder: its Python with the client's, the page, and under `runtime` a copy of this package.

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
  const version = versionIn(top);
  const metadata = String(files.get("metadata.yaml")).replace(/^version:.*/m, `version: ${version}`);
  files.set("metadata.yaml", Buffer.from(metadata));
  const manifest = JSON.stringify({ private: true, version }, null, 2);
  return files.set("runtime/package.json", Buffer.from(`${manifest}\n`));
}

/** Of the package in `folder`. */
export function versionIn(folder: string): string {
  return (JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as { version: string }).version;
}
