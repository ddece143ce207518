import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { LocalizedText } from "../../messages/index.js";
import { CopyReport, copyTasks } from "../../transfer/copy-scope.js";
import type { Runtime } from "../../workspace/context.js";
import { WorkspaceService } from "../../workspace/service.js";

// What irmia_task_scaffold has left in an AstrBot.

/** irmia writes to the first. The second is where the manual has Docker's users copy that. */
export function irmiaFolders(data: string): string[] {
  const places = [join(homedir(), ".astrbot", "data"), data].map((folder) => join(folder, "task_scaffolds"));
  return [...new Set(places)].filter((folder) => existsSync(folder));
}

/** The folders of the plugin itself, under whatever name it was cloned. */
export function oldPlugins(data: string): string[] {
  const plugins = join(data, "plugins");
  const isIrmia = (file: string): boolean =>
    existsSync(file) && /^\ufeff?name:.*task_scaffold/m.test(readFileSync(file, "utf8"));
  return (existsSync(plugins) ? readdirSync(plugins) : [])
    .filter((name) => name.includes("task_scaffold") || isIrmia(join(plugins, name, "metadata.yaml")))
    .map((name) => join(plugins, name));
}

/** Copies the tasks and templates in `folder`, and replaces nothing. Returns why any were left behind. */
export async function copyIrmiaData(folder: string, to: Runtime): Promise<LocalizedText[]> {
  const source = new WorkspaceService({ cwd: folder, env: {}, root: folder, project: false });
  try {
    const from = await source.lenientRuntime();
    const report = new CopyReport();
    await copyTasks(from, to, report);
    const templates = join(folder, "templates");
    if (existsSync(templates)) cpSync(templates, join(to.root.path, "templates"), { recursive: true, force: false });
    return report.problems;
  } finally {
    await source.close();
  }
}
