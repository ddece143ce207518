import { parsingFile, TaskkeelError } from "../core/errors.js";
import { builtInTemplates, decodeTemplate, type Template } from "../core/templates.js";
import { Folder } from "../store/files/folder.js";
import type { Setting } from "./context.js";

/** Templates are files under `templates/`, whatever the store. One there hides a built-in one. */
export function listTemplates(setting: Setting): string[] {
  return [...new Set([...customTemplates(setting).map(({ name }) => name), ...builtInTemplates(setting.m).keys()])];
}

export function loadTemplate(setting: Setting, name: string): Template & { source: "builtin" | "custom" } {
  const wanted = stem(name).toLowerCase();
  const custom = customTemplates(setting).find((each) => each.name.toLowerCase() === wanted);
  if (custom) {
    const source = custom.folder.read(custom.path) ?? "";
    return { ...parsingFile(custom.folder.describe(custom.path), () => decodeTemplate(source)), source: "custom" };
  }
  const builtIn = builtInTemplates(setting.m).get(wanted);
  if (builtIn) return { ...builtIn, source: "builtin" };
  const names = listTemplates(setting);
  throw new TaskkeelError("not_found", (m) => m.unknownTemplate(name, names));
}

function customTemplates({ root, dataRoot }: Setting): { name: string; folder: Folder; path: string }[] {
  return [...new Set([root.path, dataRoot])].flatMap((path) => {
    const folder = new Folder(path);
    const files = folder.list("templates", "files").filter((file) => stem(file) !== file);
    return files.map((file) => ({ name: stem(file), folder, path: `templates/${file}` }));
  });
}

function stem(file: string): string {
  return file.replace(/\.json$/i, "");
}
