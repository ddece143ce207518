import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { shellWord } from "../../text/shell-word.js";
import { VERSION } from "../../version.js";
import { ORIGIN_VARIABLE } from "../hooks/origin.js";
import { type FolderChange, type InstallChange, textAsSaved } from "./file-change.js";
import { readLauncher } from "./launcher.js";
import type { LauncherConfig } from "./process-spec.js";

// A global install names one folder of the user's in every host's settings, and that folder knows where Node and Taskkeel
// are. So the settings, and a host's trust in them, outlast an upgrade of either.

export const USER_LAUNCHER = "taskkeel.cjs";
const START = "start";
const COPY = "copy";
const COPIED_CLI = `${COPY}/dist/taskkeel.cjs`;

const isWindows = process.platform === "win32";

/** It goes by the home folder alone, since hosts keep other variables from their hooks. */
export function userFolder(): string {
  return join(homedir(), ".local", "share", "taskkeel");
}

/** For settings that take a program and its arguments. */
export function globalCommand(...args: string[]): { command: string; args: string[] } {
  const [command, script] = isWindows ? ["node", USER_LAUNCHER] : ["/bin/sh", START];
  return { command, args: [join(userFolder(), script), ...args] };
}

/** For settings that take a line for the shell. The Windows form suits PowerShell, cmd and bash. */
export function globalLine(...words: string[]): string {
  const { command, args } = globalCommand(...words);
  return [
    command,
    ...args.map((arg) => (isWindows && /\W/.test(arg) ? `"${arg.replaceAll("\\", "/")}"` : shellWord(arg))),
  ].join(" ");
}

/** For a project's settings, which a team may commit: JavaScript that gives the launcher's path if there is one. */
export const FIND_USER_LAUNCHER = `[path.join(os.homedir(), '.local/share/taskkeel/${USER_LAUNCHER}')].find(fs.existsSync)`;

/** Run, it starts Taskkeel. Required by a plugin, it gives a `LauncherConfig`. */
const LAUNCH = `const { existsSync } = require("node:fs");
const { join } = require("node:path");
if (!existsSync(machine.cli)) machine.cli = join(__dirname, "${COPIED_CLI}");
if (!existsSync(machine.node)) machine.node = "node";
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

export function writeUserFolder({ node, cli, env }: LauncherConfig): InstallChange[] {
  const machine: LauncherConfig = { node, cli, env: { ...readUserLauncher()?.env, ...env } };
  const files = {
    [USER_LAUNCHER]: `// Written by taskkeel init for this machine.\nconst machine = ${JSON.stringify(machine)};\n${LAUNCH}`,
    [START]: startScript(node),
  };
  const written = Object.entries(files).map(([name, after]) => {
    const path = join(userFolder(), name);
    return { path, before: textAsSaved(path), after };
  });
  return [...written, ...copyOfPackage(cli)];
}

export function removeUserFolder(): FolderChange {
  const path = userFolder();
  return { path, existsBefore: existsSync(path), existsAfter: false, apply: () => rmSync(path, { recursive: true }) };
}

/** Like the launcher itself, it turns to the copy once the package has gone. */
export function readUserLauncher(): LauncherConfig | undefined {
  const machine = readLauncher(userFolder(), USER_LAUNCHER);
  return machine && !existsSync(machine.cli) ? { ...machine, cli: join(userFolder(), COPIED_CLI) } : machine;
}

/** nvm and fnm delete a version's packages along with it. The copy serves until Taskkeel is installed again. */
function copyOfPackage(cli: string): FolderChange[] {
  const [path, from] = [join(userFolder(), COPY), dirname(dirname(cli))];
  const manifest = join(path, "package.json");
  if (from === path || (existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")).version === VERSION))
    return [];
  const apply = (): void => {
    rmSync(path, { recursive: true, force: true });
    cpSync(join(from, "dist"), join(path, "dist"), {
      recursive: true,
      filter: (file) => !/dist[/\\](types|library|cjs|web)$/.test(file),
    });
    cpSync(join(from, "package.json"), manifest);
  };
  return [{ path, existsBefore: existsSync(path), existsAfter: true, apply }];
}
