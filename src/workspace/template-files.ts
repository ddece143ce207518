import { parsingFile, TaskkeelError } from "../core/errors.js";
import type { Messages } from "../core/messages/index.js";
import { builtInTemplates, decodeTemplate, type Template } from "../core/templates.js";
import { Folder } from "../store/files/folder.js";

/** Templates are files under `templates/` in any of `roots`, whatever the store. One there hides a built-in one. */
export function listTemplates(roots: readonly string[], m: Messages): string[] {
  return [...new Set([...customTemplates(roots).map(({ name }) => name), ...builtInTemplates(m).keys()])];
}

export function loadTemplate(
  roots: readonly string[],
  name: string,
  m: Messages,
): Template & { source: "builtin" | "custom" } {
  const wanted = stem(name).toLowerCase();
  const custom = customTemplates(roots).find((each) => each.name.toLowerCase() === wanted);
  if (custom) {
    const source = custom.folder.read(custom.path) ?? "";
    return { ...parsingFile(custom.folder.describe(custom.path), () => decodeTemplate(source)), source: "custom" };
  }
  const builtIn = builtInTemplates(m).get(wanted);
  if (builtIn) return { ...builtIn, source: "builtin" };
  const names = listTemplates(roots, m);
  throw new TaskkeelError("not_found", (say) => say.unknownTemplate(name, names));
}

function customTemplates(roots: readonly string[]): { name: string; folder: Folder; path: string }[] {
  return roots.flatMap((root) => {
    const folder = new Folder(root);
    const files = folder.list("templates", "files").filter((file) => stem(file) !== file);
    return files.map((file) => ({ name: stem(file), folder, path: `templates/${file}` }));
  });
}

function stem(file: string): string {
  return file.replace(/\.json$/i, "");
}
