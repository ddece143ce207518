import JSON5 from "json5";
import { TaskkeelError } from "../errors/errors.js";
import { LIMITS, limitCharacters } from "../errors/limits.js";

/** An escape, a quotation mark or a Python constant: all that it takes to tell what is inside a string. */
const TOKEN = /\\U[\da-fA-F]{8}|\\.|["']|\b(?:True|False|None)\b/gs;
const KNOWN_ESCAPE = /^\\["'\\/bfnrtux\n]$/;
const PYTHON_CONSTANTS: Record<string, string> = { True: "true", False: "false", None: "null" };

/** Reads JSON as models write it: with trailing commas or comments, or as a Python literal. */
export function parseLiteral(source: string, name: string): unknown {
  limitCharacters(name, source, LIMITS.literal);
  try {
    if (source.length > LIMITS.looseLiteral) return JSON.parse(source);
    return JSON5.parse(toJson5(source, name));
  } catch (cause) {
    if (cause instanceof TaskkeelError) throw cause;
    throw new TaskkeelError("invalid_argument", (m) => m.brokenJson(name), { cause });
  }
}

function toJson5(source: string, name: string): string {
  let quote: string | undefined;
  return source.replace(TOKEN, (token) => {
    if (token === '"' || token === "'") quote = quote === token ? undefined : (quote ?? token);
    if (!token.startsWith("\\")) return quote ? token : (PYTHON_CONSTANTS[token] ?? token);
    if (token.length > 2) return String.fromCodePoint(Number.parseInt(token.slice(2), 16));
    if (KNOWN_ESCAPE.test(token)) return token;
    // JSON5 would drop the backslash, and with it the meaning of a path or a pattern.
    throw new TaskkeelError("invalid_argument", (m) => m.strayBackslash(name, token));
  });
}
