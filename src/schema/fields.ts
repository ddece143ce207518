import { TaskkeelError } from "../errors/errors.js";
import { limitCharacters, limitItems } from "../errors/limits.js";
import type { LocalizedText } from "../messages/index.js";
import { oneLine } from "../text/lines.js";
import { checkName } from "../text/names.js";
import type { JsonSchema } from "./json-schema.js";
import { parseLiteral } from "./lenient-json.js";

/** One named value: the plain schema that is published for it, and the lenient way in which it is read. */
export interface Field<T> {
  readonly schema: JsonSchema;
  /** Gets only values that were given. Throws an error that names the field. */
  read(value: unknown, name: string): T;
}

export type Fields = Record<string, Field<unknown>>;
export type Values<F extends Fields> = { [K in keyof F]?: ReturnType<F[K]["read"]> };

export function invalid(phrase: LocalizedText): TaskkeelError {
  return new TaskkeelError("invalid_argument", phrase);
}

export function required<T>(value: T | undefined, name: string): T {
  if (value === undefined) throw invalid((m) => m.required(name));
  return value;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function requireRecord(value: unknown): Record<string, unknown> {
  if (!isRecord(value)) throw invalid((m) => m.mustBeObject);
  return value;
}

/** Models fill an optional that they don't mean with null, "" or []. */
export function isGiven(value: unknown): boolean {
  if (typeof value === "string") return value.trim() !== "";
  return Array.isArray(value) ? value.length > 0 : value !== null && value !== undefined;
}

/** `In Progress`, `in-progress` and `inProgress` are one word. */
export function fold(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, "");
}

/** Reads the keys of `record` that `fields` knows, in any letter case, and hands back the others as `rest`. */
export function readFields<F extends Fields>(
  fields: F,
  record: Record<string, unknown>,
  prefix = "",
): { values: Values<F>; rest: Record<string, unknown> } {
  const values: Record<string, unknown> = {};
  const rest: [string, unknown][] = [];
  for (const key of Object.keys(record)) {
    const value = record[key];
    const name = Object.hasOwn(fields, key) ? key : otherSpelling(fields, key, record);
    if (name === undefined) rest.push([key, value]);
    else if (isGiven(value)) values[name] = fields[name]?.read(value, prefix + name);
  }
  return { values: values as Values<F>, rest: rest.length > 0 ? Object.fromEntries(rest) : {} };
}

/** Only a field with the same first letter is folded, since a long list asks this for many keys. */
function otherSpelling(fields: Fields, key: string, record: Record<string, unknown>): string | undefined {
  const folded = fold(key);
  for (const field in fields)
    if (field[0]?.toLowerCase() === folded[0] && fold(field) === folded && !isGiven(record[field])) return field;
  return undefined;
}

/** Any value, for the caller to judge. */
export const anything: Field<unknown> = { schema: { type: "string" }, read: (value) => value };

/** Text as it came. A number counts as its digits. */
export const rawText: Field<string> = {
  schema: { type: "string" },
  read(value, name) {
    if (typeof value !== "string" && typeof value !== "number") throw invalid((m) => m.mustBeText(name));
    return String(value).toWellFormed();
  },
};

export function text(max: number = Number.POSITIVE_INFINITY): Field<string> {
  return {
    schema: rawText.schema,
    read(value, name) {
      const trimmed = rawText.read(value, name).trim();
      limitCharacters(name, trimmed, max);
      return trimmed;
    },
  };
}

export const safeName: Field<string> = {
  schema: rawText.schema,
  read: (value, name) => checkName(name, rawText.read(value, name).trim()),
};

export function integer(min = 0): Field<number> {
  return {
    schema: { type: "integer" },
    read(value, name) {
      const number = typeof value === "string" && /^\s*#?\d+\s*$/.test(value) ? Number(value.replace("#", "")) : value;
      if (typeof number === "number" && Number.isSafeInteger(number) && number >= min) return number;
      throw invalid((m) => m.mustBeInteger(name, min, shown(value)));
    },
  };
}

/** One of `options`, or one of the space-separated synonyms listed for it. */
export function choice<const T extends string>(
  options: readonly T[],
  synonyms: Partial<Record<T, string>> = {},
): Field<T> & { find(value: unknown): T | undefined } {
  const meanings = new Map(
    options.flatMap((option) => [option, ...(synonyms[option]?.split(" ") ?? [])].map((word) => [fold(word), option])),
  );
  const find = (value: unknown): T | undefined =>
    typeof value === "object" ? undefined : meanings.get(fold(String(value)));
  return {
    schema: { type: "string", enum: [...options] },
    find,
    read(value, name) {
      const option = find(value);
      if (option === undefined) throw invalid((m) => m.mustBeOneOf(name, options, shown(value)));
      return option;
    },
  };
}

const truth = choice(["true", "false"], { true: "yes on 1", false: "no off 0" });

export const boolean: Field<boolean> = {
  schema: { type: "boolean" },
  read: (value, name) => truth.read(value, name) === "true",
};

/** What `object` reads: the values of `fields`, of which those in `Needed` are sure to be there. */
type ObjectOf<F extends Fields, Needed extends keyof F> = Values<F> & { [K in Needed]: ReturnType<F[K]["read"]> };

/** An object that must have the keys in `needed`. Keys that `fields` does not know are dropped. */
export function object<F extends Fields, Needed extends keyof F & string = never>(
  fields: F,
  needed: readonly Needed[] = [],
): Field<ObjectOf<F, NoInfer<Needed>>> {
  return {
    schema: { type: "object" },
    read(value, name) {
      if (!isRecord(value)) throw invalid((m) => `${name}: ${m.mustBeObject}`);
      const { values } = readFields(fields, value, `${name}.`);
      for (const key of needed) required(values[key], `${name}.${key}`);
      return values as ObjectOf<F, Needed>;
    },
  };
}

export function list<T>(item: Field<T>): Field<T[]> {
  return {
    schema: { type: "array", items: item.schema },
    read(value, name) {
      if (!Array.isArray(value)) throw invalid((m) => m.mustBeList(name));
      return value.map((each, index) => item.read(each, `${name}[${index}]`));
    },
  };
}

/** A list of texts without repeats. It may arrive as JSON text, or as one text that `separator` splits. */
export function textList(item: Field<string>, max: number, separator?: RegExp): Field<string[]> {
  const itemsOf = (value: unknown, name: string): unknown[] => {
    if (typeof value !== "string") return Array.isArray(value) ? value : [value];
    if (/^\s*\[\s*["'\]]/.test(value)) return itemsOf(parseLiteral(value, name), name);
    return separator ? value.split(separator) : [value];
  };
  return {
    schema: { type: "array", items: item.schema },
    read(value, name) {
      const items = itemsOf(value, name).filter(isGiven);
      limitItems(name, items, max);
      return [...new Set(items.map((each, index) => item.read(each, `${name}[${index}]`)))];
    },
  };
}

function shown(value: unknown): string {
  if (typeof value === "object") return Array.isArray(value) ? "[…]" : "{…}";
  return oneLine(String(value).slice(0, 200), 60);
}
