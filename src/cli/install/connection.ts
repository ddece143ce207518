import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { unlessUnusable } from "../../errors/unusable.js";
import { gitTop } from "../../git/checkout.js";
import { git } from "../../git/git.js";
import type { Host } from "../../hosts/host.js";
import { type Change, fileChange, ownFile, textAsSaved } from "../../hosts/install/file-change.js";
import type { Installer, Target } from "../../hosts/install/installer.js";
import { writeLauncher } from "../../hosts/install/launcher.js";
import type { LauncherConfig } from "../../hosts/install/process-spec.js";
import { HOOKED_HOSTS } from "../../hosts/registry.js";
import { invalid } from "../../schema/fields.js";
import type { Invocation } from "../invocation.js";

// What connects a host: its own settings and, in a project, a personal file that the clone's own ignore list names.

const MARK = "# Added by taskkeel init";

export interface Connection extends Target {
  installer: Installer;
  /** What the user still has to do after `init`. */
  nextStep?: string;
  /** Only a project has one. */
  personal?: string;
}

export function projectFolder(): string {
  return gitTop(process.cwd()) ?? process.cwd();
}

export function thisMachine(env: Record<string, string> = {}): LauncherConfig {
  return { node: process.execPath, cli: realpathSync(process.argv[1] ?? ""), env };
}

/** The variables that give an agent the same root and scope as this command. */
export function workspaceVariables({ workspace: { root, scope }, flags }: Invocation): Record<string, string> {
  return {
    ...(!root.project && { TASKKEEL_ROOT: root.path }),
    ...((flags.scope !== undefined || scope !== "") && { TASKKEEL_SCOPE: scope }),
  };
}

/** `dir` is the folder of a host that is not installed into a project. */
export async function connectionOf(
  { say, language }: Invocation,
  host: Host,
  { dir, global: isGlobal = false }: { dir?: string; global?: boolean },
  project = projectFolder(),
): Promise<Connection> {
  const { name, title, paths } = host;
  if (isGlobal && !paths) throw invalid(() => say.noGlobal(title));
  if (dir && paths) throw invalid(() => say.takesNoDir(title));
  const installer = await (isGlobal && host.globalInstaller ? host.globalInstaller() : host.installer());
  const common = { installer, isGlobal, nextStep: installer.nextStep?.[isGlobal ? "global" : "project"]?.[language] };
  if (paths && isGlobal) return { ...common, folder: paths.userFolder(process.env), project: process.cwd() };
  if (paths) return { ...common, folder: join(project, `.${name}`), project, personal: paths.personal };
  const folder = installer.locate?.(dir, language) ?? project;
  return { ...common, folder, project: folder };
}

/** In this project, or with `global` for the user. Settings that cannot be read may still start Taskkeel. */
export async function connectedHosts(invocation: Invocation, global?: boolean): Promise<Host[]> {
  const connected: Host[] = [];
  for (const host of HOOKED_HOSTS) {
    const connection = await connectionOf(invocation, host, { global });
    if (unlessUnusable(() => connection.installer.inspect(connection, process.env) !== undefined) ?? true)
      connected.push(host);
  }
  return connected;
}

export function connect(connection: Connection, machine: LauncherConfig): Change[] {
  const { installer, project, personal } = connection;
  const changes = installer.connect(connection, machine);
  if (!personal) return changes;
  if (installer.launcher) changes.push(writeLauncher(join(project, personal), machine, installer.launcher));
  if (git(project, ["check-ignore", "--no-index", personal]) !== undefined) return changes;
  const add = (list: string): string =>
    `${list}${list === "" || list.endsWith("\n") ? "" : "\n"}${MARK}\n/${personal}\n`;
  return [...changes, ...editIgnoreList(project, add)];
}

export function disconnect(connection: Connection): Change[] {
  const { installer, project, personal } = connection;
  const changes = installer.disconnect(connection);
  if (!personal) return changes;
  if (installer.launcher) changes.push(ownFile(join(project, personal)));
  // Settings that remain are personal too. Worktrees share the list, and another may need it.
  const remains = changes.some(({ path, after }) => path === join(project, personal) && after !== undefined);
  if (remains || git(project, ["worktree", "list"])?.includes("\n")) return changes;
  return [...changes, ...editIgnoreList(project, (list) => list.replace(`${MARK}\n/${personal}\n`, ""))];
}

function editIgnoreList(project: string, edit: (list: string) => string): Change[] {
  const found = git(project, ["rev-parse", "--git-path", "info/exclude"]);
  if (found === undefined) return [];
  const path = resolve(project, found);
  const before = textAsSaved(path) ?? "";
  return [fileChange(path, before, edit(before))];
}
