import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parsingFile } from "../../errors/errors.js";
import { invalid, isRecord } from "../../schema/fields.js";
import type { FileChange } from "./file-change.js";
import { excludeFromGit, undoExcludeFromGit } from "./git-exclude.js";
import type { Installation, SavedVariables } from "./installer.js";
import type { LauncherConfig } from "./process-spec.js";

// Most hosts have no personal settings within a project. So what belongs to this machine goes in a script that git
// ignores, and the settings, which a team can commit, only name that script.

/** Runs the command, with the variables that the hooks and the server must share. */
export const RUN_COMMAND = `Object.assign(process.env, machine.env);
process.argv[1] = machine.cli;
require(machine.cli);
`;

/** `file` is relative to the project. `body` finds a `LauncherConfig` in `machine`. */
export function writeLauncher({ project, node, cli, env }: Installation, file: string, body: string): FileChange[] {
  const path = join(project, file);
  const machine: LauncherConfig = { node, cli, env: { ...readLauncher(project, file)?.env, ...env } };
  const head = "// Written by `taskkeel init` for this machine. Keep it out of git.";
  const after = `${head}\nconst machine = ${JSON.stringify(machine)};\n${body}`;
  return [{ path, before: textOf(path), after }, ...excludeFromGit(project, file)];
}

export function removeLauncher(project: string, file: string): FileChange[] {
  const path = join(project, file);
  return [{ path, before: textOf(path), after: undefined }, ...undoExcludeFromGit(project, file)];
}

export function readLauncher(project: string, file: string): LauncherConfig | undefined {
  const path = join(project, file);
  const json = /^const machine = (.*);\s*$/m.exec(textOf(path) ?? "")?.[1];
  return json === undefined ? undefined : parsingFile(path, () => JSON.parse(json) as LauncherConfig);
}

function textOf(path: string): string | undefined {
  return existsSync(path) ? readFileSync(path, "utf8") : undefined;
}

/** Whether a host's entry for an MCP server starts the launcher. */
export function startsLauncher(entry: unknown): boolean {
  return isRecord(entry) && /taskkeel(\.cjs|[\\/]start)/.test(String(entry.args));
}

/** The entry that a user made for `taskkeel serve` is not ours to turn into another kind. */
export function refuseRemoteServer(entry: unknown, file: string): void {
  if (isRecord(entry) && (entry.url || entry.httpUrl)) throw invalid((m) => m.serverNameTaken(file));
}

export function launcherVariables(project: string, file: string): SavedVariables | undefined {
  const launcher = readLauncher(project, file);
  return launcher && { file, env: launcher.env };
}
