import { listed } from "../flags.js";
import type { Action } from "../launchers.js";
import { UNKNOWN } from "../words.js";
import { COPYING_CMDLETS, MOVING_CMDLETS, WRITING_CMDLETS } from "./cmdlets.js";
import { roughCommands, roughSpelling, type WindowsShell } from "./rough-commands.js";

const PATH_PARAMETER = /^-(path|literalpath|filepath)$/i;
const DESTINATION = /^-destination(path)?$/i;
const OTHER_VALUE = /^-(value|encoding|itemtype|type|inputobject|newname|erroraction|ea|filter|include|exclude)$/i;
const FILE_METHOD = /\bio\.file\]::(write|append|delete|move|copy|create|replace)/i;

/** What a PowerShell or cmd line seems to do, apart from its `checks`. */
export function windowsActions(line: string, checks: readonly string[], dialect: WindowsShell): Action[] {
  const exempt = checks.flatMap((check) => roughSpelling(check, dialect));
  return roughCommands(line, dialect).flatMap(({ words }): Action[] => {
    const [name = "", ...args] = words;
    if (exempt.includes(words.join(" "))) return [];
    if (name === ">") return [{ kind: "write", paths: args }];
    if (FILE_METHOD.test(name)) return [{ kind: "write", paths: [UNKNOWN] }];
    const targets = targetsOf(name, dialect === "cmd" ? args.filter((arg) => !/^\/\w$/.test(arg)) : args);
    if (!targets) return [{ kind: "program", words: [name === "set-location" ? "cd" : name, ...args] }];
    if (args.some((arg) => /^-whatif$/i.test(arg))) return [];
    // With no path, the files come through the pipeline.
    return [{ kind: "write", paths: targets.length > 0 ? targets : [UNKNOWN] }];
  });
}

/** Undefined unless the command is one of the shell's own that change files. */
function targetsOf(name: string, args: readonly string[]): string[] | undefined {
  const after = (parameter: RegExp): string[] => args.filter((_, at) => parameter.test(args[at - 1] ?? ""));
  const paths = args.filter((arg, at) => !arg.startsWith("-") && !OTHER_VALUE.test(args[at - 1] ?? ""));
  if (listed(MOVING_CMDLETS, name)) return paths.flatMap((path) => path.split(",").filter(Boolean));
  if (listed(WRITING_CMDLETS, name)) return [...after(PATH_PARAMETER), ...paths].slice(0, 1);
  if (listed(COPYING_CMDLETS, name)) return [...paths.slice(1), ...after(DESTINATION)].slice(-1);
  return undefined;
}
