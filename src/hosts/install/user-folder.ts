import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { shellWord } from "../../text/shell-word.js";
import { ORIGIN_VARIABLE } from "../hooks/origin.js";
import { commandFiles } from "./command-files.js";
import { type Change, ownFile, writeFolder } from "./file-change.js";
import { writeLauncher } from "./launcher.js";
import type { Command, LauncherConfig } from "./process-spec.js";

// A global install names one folder of the user's in every host's settings. That folder holds the copy of Taskkeel that
// the hosts run, since nvm and fnm delete a Node's packages along with it, and a script that finds a Node. So the
// settings, and a host's trust in them, outlast an upgrade of either.

const USER_LAUNCHER = "taskkeel.cjs";
const START = "start";

const isWindows = process.platform === "win32";

/** It goes by the home folder alone, since hosts keep other variables from their hooks. */
export function userFolder(): string {
  return join(homedir(), ".local", "share", "taskkeel");
}

export function userLauncher(): string {
  return join(userFolder(), USER_LAUNCHER);
}

/** For settings that take a program and its arguments. */
export function globalCommand(...args: string[]): Command {
  const [command, script] = isWindows ? ["node", USER_LAUNCHER] : ["/bin/sh", START];
  return { command, args: [join(userFolder(), script), ...args] };
}

/** For settings that take a line for the shell. The Windows form suits PowerShell, cmd and bash. */
export function globalLine(...words: string[]): string {
  const { command, args } = globalCommand(...words);
  const quoted = (arg: string): string =>
    isWindows && /\W/.test(arg) ? `"${arg.replaceAll("\\", "/")}"` : shellWord(arg);
  return [command, ...args.map(quoted)].join(" ");
}

/** For a project's settings, which a team may commit: JavaScript that gives the launcher's path if there is one. */
export const FIND_USER_LAUNCHER = `[path.join(os.homedir(), '.local/share/taskkeel/${USER_LAUNCHER}')].find(fs.existsSync)`;

/** Run, it starts Taskkeel. Required by a plugin, it gives a `LauncherConfig`. */
const LAUNCH = `if (!require("node:fs").existsSync(machine.node)) machine.node = "node";
module.exports = machine;
if (require.main === module || process.argv[1] === "taskkeel") {
  Object.assign(process.env, machine.env, { ${ORIGIN_VARIABLE}: "global" });
  process.argv[1] = machine.cli;
  require(machine.cli);
}
`;

/** The Node that ran `init` comes first, because a project may put one on the PATH that is too old. */
function startScript(node: string): string {
  return `# Written by taskkeel init. It finds a Node, wherever an upgrade has moved it.
for node in ${shellWord(node)} "$(command -v node)" /opt/homebrew/bin/node /usr/local/bin/node "$HOME"/.volta/bin/node \\
  "$HOME"/.local/share/fnm/aliases/default/bin/node "$HOME"/.nvm/versions/node/v[2-9]?.*/bin/node; do
  [ -x "$node" ] && exec "$node" "\${0%/*}/${USER_LAUNCHER}" "$@"
done
echo "taskkeel: no Node was found. Install one, and run taskkeel init --global." >&2
`;
}

/** `cli` is the command that gets copied. */
export function writeUserFolder({ node, cli, env }: LauncherConfig): Change[] {
  const copy = join(userFolder(), "copy");
  const machine = { node, cli: join(copy, "taskkeel.cjs"), env };
  const files = commandFiles(dirname(cli));
  const isCurrent = existsSync(copy) && isDeepStrictEqual(commandFiles(copy), files);
  return [
    ...(isCurrent ? [] : [writeFolder(copy, () => files)]),
    writeLauncher(userLauncher(), machine, LAUNCH, "Written by taskkeel init for this machine."),
    ownFile(join(userFolder(), START), startScript(node)),
  ];
}
