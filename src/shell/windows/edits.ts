import type { Dialect } from "../../events/agent-event.js";
import { actionEdits, type EditOptions, inProject } from "../edits.js";
import { listed } from "../flags.js";
import { COPYING_CMDLETS, MOVING_CMDLETS, WRITING_CMDLETS } from "./cmdlets.js";
import { roughCommands, roughSpelling } from "./rough-commands.js";

const PATH_PARAMETER = /^-(path|literalpath|filepath)$/i;
const DESTINATION = /^-destination(path)?$/i;
const OTHER_VALUE = /^-(value|encoding|itemtype|type|inputobject|newname|erroraction|ea|filter|include|exclude)$/i;
const FILE_METHOD = /\bio\.file\]::(write|append|delete|move|copy|create|replace)/i;

/** Whether a PowerShell or cmd line holds a command that is known to change project files. */
export function editsFilesIn(dialect: Exclude<Dialect, "bash">, line: string, options: EditOptions): boolean {
  const checks = options.checks.flatMap((check) => roughSpelling(check, dialect));
  return roughCommands(line, dialect).some(({ words }) => {
    const [name = "", ...args] = words;
    if (checks.includes(words.join(" "))) return false;
    if (name === ">") return inProject(args, options);
    if (FILE_METHOD.test(name)) return true;
    const targets = targetsOf(name, dialect === "cmd" ? args.filter((arg) => !/^\/\w$/.test(arg)) : args);
    if (!targets) return actionEdits({ kind: "program", name: name === "set-location" ? "cd" : name, args }, options);
    // With no path, the files come through the pipeline.
    return !args.some((arg) => /^-whatif$/i.test(arg)) && (targets.length === 0 || inProject(targets, options));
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
