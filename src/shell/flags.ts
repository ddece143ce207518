import { isLiteral, mayHideFlag } from "./words.js";

/** Names with white space between them. */
export type List = string;

/** How a program reads its arguments. */
export interface Grammar {
  /** The flags that take a value. */
  valued?: List;
  /** The flags end at the first operand. */
  ordered?: boolean;
  /** If given, no flag is accepted but these and the valued ones. */
  only?: List;
  /** What the values of some flags must look like. */
  values?: Readonly<Record<string, RegExp>>;
}

export interface Arguments {
  flags: { name: string; value?: string }[];
  operands: string[];
  /** The grammar accepts every flag, and no word that is not literal could be another. */
  understood: boolean;
}

export const listed = (list: List | undefined, name: string): boolean =>
  name !== "" && !!list?.includes(name) && list.split(/\s+/).includes(name);

export const hasFlag = ({ flags }: Arguments, list: List | undefined): boolean =>
  flags.some(({ name }) => listed(list, name));

export const valuesOf = ({ flags }: Arguments, list: List | undefined): string[] =>
  flags.filter(({ name }) => listed(list, name)).map(({ value = "" }) => value);

/** Entries by the names that they hold for. */
export type Table<Entry> = Readonly<Record<List, Entry | Entry[]>>;

export function lookUp<Entry>(table: Table<Entry>, name: string): Entry[] {
  return Object.entries(table).flatMap(([names, entry]) => (listed(names, name) ? entry : []));
}

/** Reads arguments as getopt does: `-abc`, `-ovalue`, `--flag=value`, and `--` to end the flags. */
export function readArguments(words: readonly string[], grammar: Grammar): Arguments {
  const { valued, ordered, only, values } = grammar;
  const flags: Arguments["flags"] = [];
  const operands: string[] = [];
  let hidden = false;
  let next = 0;
  for (let word = words[next++]; word !== undefined && word !== "--"; word = words[next++]) {
    if (!/^-./s.test(word)) {
      hidden ||= mayHideFlag(word);
      operands.push(word);
      if (ordered) break;
    } else if (word.startsWith("--") || listed(valued, word)) {
      const [name = word, attached] = word.split(/=(.*)/s);
      flags.push({ name, value: attached ?? (listed(valued, name) ? words[next++] : undefined) });
    } else {
      const letters = word.slice(1).split("");
      const last = letters.findIndex((letter) => listed(valued, `-${letter}`));
      for (const letter of last < 0 ? letters : letters.slice(0, last)) flags.push({ name: `-${letter}` });
      if (last >= 0) flags.push({ name: `-${letters[last]}`, value: word.slice(last + 2) || words[next++] });
    }
  }
  const accepted = flags.every(({ name, value = "" }) => {
    // Digits are counts, as in `-20` and `-n5`.
    const known = only === undefined || listed(only, name) || listed(valued, name) || /^-\d$/.test(name);
    return known && isLiteral(name) && (values?.[name]?.test(value) ?? true);
  });
  return { flags, operands: operands.concat(words.slice(next)), understood: accepted && !hidden };
}
