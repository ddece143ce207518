import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { describeError, parsingFile } from "../../errors/errors.js";
import { makeFolder } from "../../files/folder.js";
import { replaceFile } from "../../files/replace-file.js";
import { readText } from "../../files/text-file.js";
import type { Messages } from "../../messages/index.js";
import { list, rawText, readFields, requireRecord } from "../../schema/fields.js";
import { CopyReport, copyTasks } from "../../transfer/copy-scope.js";
import type { Runtime } from "../../workspace/context.js";
import { WorkspaceService } from "../../workspace/service.js";
import type { AstrBotMessages } from "./messages.js";

// What irmia_task_scaffold has left in an AstrBot.

export const RECORD_FILE = "install.json";

export type Notice = (m: Messages, say: AstrBotMessages) => string;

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

/** A copy that fails does not keep the plugin from starting, and is tried again at the next start. */
export async function bringOver(folder: string, workspace: WorkspaceService, own: string): Promise<Notice[]> {
  try {
    const problems = await copyData(folder, await workspace.lenientRuntime());
    const record = { copied: [...copiedFolders(own), folder] };
    makeFolder(own);
    replaceFile(join(own, RECORD_FILE), `${JSON.stringify(record, null, 2)}\n`, { flush: true });
    return [(_m, say) => say.irmiaCopied(folder), ...problems];
  } catch (error) {
    return [(m, say) => say.irmiaNotCopied(folder, describeError(error, m))];
  }
}

/** Copies the tasks and templates in `folder`, and replaces nothing. Returns why any were left behind. */
async function copyData(folder: string, to: Runtime): Promise<Notice[]> {
  const source = new WorkspaceService({ cwd: folder, env: {}, root: folder, project: false });
  try {
    const report = new CopyReport();
    await copyTasks(await source.lenientRuntime(), to, report);
    const templates = join(folder, "templates");
    if (existsSync(templates)) cpSync(templates, join(to.root.path, "templates"), { recursive: true, force: false });
    return report.problems;
  } finally {
    await source.close();
  }
}

/** The folders of irmia whose tasks have been copied into the plugin's own `folder`. */
export function copiedFolders(folder: string): string[] {
  const file = join(folder, RECORD_FILE);
  const source = existsSync(file) ? readText(file) : "{}";
  const read = () => readFields({ copied: list(rawText) }, requireRecord(JSON.parse(source))).values;
  return parsingFile(file, read).copied ?? [];
}
