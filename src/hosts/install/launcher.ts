import { parsingFile } from "../../errors/errors.js";
import { type Change, ownFile, textAsSaved } from "./file-change.js";
import type { LauncherConfig } from "./process-spec.js";

// Most hosts have no personal settings within a project. So what belongs to this machine goes in a script that git
// ignores, and the settings, which a team can commit, only name that script.

/** Runs the command, with the variables that the hooks and the server must share. */
export const RUN_COMMAND = `Object.assign(process.env, machine.env);
process.argv[1] = machine.cli;
require(machine.cli);
`;

const IN_A_PROJECT = "Written by `taskkeel init` for this machine. Keep it out of git.";

/** `body` finds a `LauncherConfig` in `machine`. */
export function writeLauncher(path: string, given: LauncherConfig, body: string, heading = IN_A_PROJECT): Change {
  const machine: LauncherConfig = { ...given, env: { ...readLauncher(path)?.env, ...given.env } };
  return ownFile(path, `// ${heading}\nconst machine = ${JSON.stringify(machine)};\n${body}`);
}

export function readLauncher(path: string): LauncherConfig | undefined {
  const json = /^const machine = (.*);\s*$/m.exec(textAsSaved(path) ?? "")?.[1];
  return json === undefined ? undefined : parsingFile(path, () => JSON.parse(json) as LauncherConfig);
}
