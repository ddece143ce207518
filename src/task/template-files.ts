import { parsingFile, TaskkeelError } from "../errors/errors.js";
import { Folder } from "../files/folder.js";
import { templatesNotTakenUp } from "../root/committed.js";
import type { Runtime } from "../workspace/context.js";
import { builtInTemplates, decodeTemplate, type Template } from "./rules/templates.js";

export type TemplateSource = Pick<Runtime, "m" | "root" | "dataRoot">;

interface TemplateFile {
  name: string;
  folder: Folder;
  path: string;
  /** It is the user's own, or the user has taken it up. */
  mayBeUsed: boolean;
}

/** Templates are files under `templates/`, whatever the store. One there hides a built-in one. */
export function listTemplates(runtime: TemplateSource): string[] {
  const custom = customTemplates(runtime).flatMap(({ name, mayBeUsed }) => (mayBeUsed ? name : []));
  return [...new Set([...custom, ...builtInTemplates(runtime.m).keys()])];
}

export function loadTemplate(runtime: TemplateSource, name: string): Template & { source: "builtin" | "custom" } {
  const wanted = stem(name).toLowerCase();
  const matches = customTemplates(runtime).filter((each) => each.name.toLowerCase() === wanted);
  const custom = matches.find(({ mayBeUsed }) => mayBeUsed);
  if (custom) {
    const source = custom.folder.read(custom.path) ?? "";
    return { ...parsingFile(custom.folder.describe(custom.path), () => decodeTemplate(source)), source: "custom" };
  }
  const builtIn = builtInTemplates(runtime.m).get(wanted);
  if (builtIn) return { ...builtIn, source: "builtin" };
  const file = matches[0]?.folder.describe(matches[0].path);
  if (file) throw new TaskkeelError("not_found", (m) => m.root.templateNotTakenUp(file, runtime.root.path));
  const names = listTemplates(runtime);
  throw new TaskkeelError("not_found", (m) => m.unknownTemplate(name, names));
}

function customTemplates({ root, dataRoot }: Pick<Runtime, "root" | "dataRoot">): TemplateFile[] {
  return [...new Set([root.path, dataRoot])].flatMap((path) => {
    const folder = new Folder(path);
    const files = folder.list("templates", "files").filter((file) => stem(file) !== file);
    const committed = templatesNotTakenUp(root, path);
    return files.map((file) => ({
      name: stem(file),
      folder,
      path: `templates/${file}`,
      mayBeUsed: !committed.includes(file),
    }));
  });
}

function stem(file: string): string {
  return file.replace(/\.json$/i, "");
}
