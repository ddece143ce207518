import { type Grammar, hasFlag, lookUp, readArguments, type Table, valuesOf } from "./flags.js";
import { mayHideFlag, NAME, UNKNOWN } from "./words.js";

/** Programs that run the rest of their arguments and exit as that does. */
const WRAPPERS: Table<Grammar & { ownOperands?: number }> = {
  env: { only: "-i --ignore-environment", valued: "-u --unset -C --chdir" },
  "command builtin time": { only: "-p" },
  nice: { only: "", valued: "-n --adjustment" },
  stdbuf: { only: "", valued: "-i -o -e" },
  "timeout gtimeout": {
    only: "-v --foreground --preserve-status",
    valued: "-k --kill-after -s --signal",
    ownOperands: 1,
  },
};

const SHELL: Grammar = {
  only: "-c -l -e -u -x --login --noprofile --norc",
  valued: "-o",
  values: { "-o": /^pipefail$/ },
  ordered: true,
};

const XARGS: Grammar = {
  only: "-r -t -x --null --no-run-if-empty --verbose",
  valued: "-I -n -L -P -d --max-args --max-procs",
  values: { "-d": /^(\\n|\n)$/, "-I": /^[{}%@\w]+$/ },
  ordered: true,
};

/** Each launcher in a chain reads all the words after it, so a longer command is not looked into. */
const MOST_WORDS = 1000;

/** One of the things that a command comes down to. */
export type Action =
  | { kind: "program"; words: string[] }
  | { kind: "script"; text: string }
  | { kind: "export"; assignment: string }
  | { kind: "write"; paths: string[] };

const asProgram = (name: string, args: string[]): Action[] => [{ kind: "program", words: [name, ...args] }];

const programName = (word = ""): string => word.replace(/^(\/usr(\/local)?|\/opt\/homebrew)?\/bin\//, "");

/** The command inside a wrapper such as `env` or `timeout`, and the variables that it is given. */
export function unwrap([program, ...args]: readonly string[]): { words: string[]; assignments: string[] } | undefined {
  const name = programName(program);
  const [wrapper] = lookUp(WRAPPERS, name);
  if (!wrapper || args.length > MOST_WORDS) return undefined;
  const { flags, operands, understood } = readArguments(args, { ...wrapper, ordered: true });
  const start = name === "env" ? operands.findIndex((word) => !/^\w+=/.test(word)) : (wrapper.ownOperands ?? 0);
  if (!understood || operands[start] === undefined) return undefined;
  if (name !== "env") return { words: operands.slice(start), assignments: [] };
  // A host turns pagers off through the environment. Without that a program picks its own, and a pager takes commands.
  const freesPager = flags.some(({ name, value = "" }) => /^--?i/.test(name) || value.endsWith("PAGER"));
  const assignments = [...(freesPager ? [`PAGER=${UNKNOWN}`] : []), ...operands.slice(0, start)];
  return { words: operands.slice(start), assignments };
}

/** The same, through any number of wrappers. */
export function unwrapAll(words: readonly string[]): { words: string[]; assignments: string[] } {
  const outer = unwrap(words);
  if (!outer) return { words: [...words], assignments: [] };
  const inner = unwrapAll(outer.words);
  return { words: inner.words, assignments: [...outer.assignments, ...inner.assignments] };
}

/** The text that `bash -c` or the like is given. */
export function shellScript([program, ...args]: readonly string[]): { text: string; pipefail: boolean } | undefined {
  if (!/^(ba|da|z)?sh$/.test(programName(program))) return undefined;
  const read = readArguments(args, SHELL);
  const [text] = read.operands;
  if (!read.understood || !hasFlag(read, "-c") || text === undefined || text.includes(UNKNOWN)) return undefined;
  return { text, pipefail: hasFlag(read, "-o") };
}

/**
 * Sees through wrappers, shells, `xargs`, `find` and `fd`. One that is called in a way not known here stays a program.
 * `input` stands for a line of the command's standard input.
 */
export function actionsOf(words: readonly string[], input = UNKNOWN): Action[] {
  const [program, ...args] = words;
  if (program === undefined) return [];
  const inner = unwrap(words);
  if (inner) {
    const exports = inner.assignments.map((assignment): Action => ({ kind: "export", assignment }));
    return [...exports, ...actionsOf(inner.words, input)];
  }
  const script = shellScript(words);
  if (script) return [{ kind: "script", text: script.text }];
  const name = programName(program);
  if (args.length > MOST_WORDS) return asProgram(name, args);
  if (name === "find") return findActions(args);
  if (name === "fd" || name === "fdfind") return fdActions(args);
  return (name === "xargs" && xargsActions(args, input)) || asProgram(name, args);
}

function xargsActions(args: string[], input: string): Action[] | undefined {
  const read = readArguments(args, XARGS);
  if (!read.understood) return undefined;
  const command = read.operands.length > 0 ? read.operands : ["echo"];
  const placeholder = valuesOf(read, "-I").at(-1);
  const filled = placeholder ? command.map((word) => word.replaceAll(placeholder, input)) : command;
  // A count of arguments or lines can cancel `-I`.
  const appends = !placeholder || hasFlag(read, "-n -L --max-args");
  return actionsOf(appends ? [...filled, input, input] : filled);
}

function findActions(args: string[]): Action[] {
  const start = args.findIndex((word) => /^-exec(dir)?$/.test(word));
  const end = args.findIndex((word, at) => at > start && (word === ";" || (word === "+" && args[at - 1] === "{}")));
  if (start < 0 || end < 0) return asProgram("find", args);
  const command = args.slice(start + 1, end).map((word) => word.replaceAll("{}", NAME));
  // An unknown word could end the command early, so find answers for it too.
  const own = [...args.slice(0, start), ...command.filter(mayHideFlag), ...args.slice(end + 1)];
  return [...actionsOf(args[end] === "+" ? [...command, NAME] : command), ...findActions(own)];
}

function fdActions(args: string[]): Action[] {
  const start = args.findIndex((word) => /^(-[xX]|--exec(-batch)?)$/.test(word));
  const command = args.slice(start + 1).map((word) => word.replace(/\{[/.]*\}/g, NAME));
  if (start < 0 || command.some((word) => word === ";" || mayHideFlag(word))) return asProgram("fd", args);
  return [...asProgram("fd", args.slice(0, start)), ...actionsOf([...command, NAME, NAME])];
}
