import JSON5 from "json5";
import { TaskkeelError } from "../errors.js";
import { LIMITS, limitCharacters } from "../limits.js";

const STRING_OR_PYTHON_CONSTANT = /"[^"\\]*(?:\\.[^"\\]*)*"?|'[^'\\]*(?:\\.[^'\\]*)*'?|\b(?:True|False|None)\b/gs;
const PYTHON_CONSTANTS: Record<string, string> = { True: "true", False: "false", None: "null" };

/** Reads JSON as models write it: with trailing commas or comments, or as a Python literal. */
export function parseLiteral(source: string, name: string): unknown {
  limitCharacters(name, source, LIMITS.listText);
  try {
    return JSON5.parse(source.replace(STRING_OR_PYTHON_CONSTANT, (token) => PYTHON_CONSTANTS[token] ?? token));
  } catch (cause) {
    throw new TaskkeelError("invalid_argument", (m) => m.brokenJson(name), { cause });
  }
}
