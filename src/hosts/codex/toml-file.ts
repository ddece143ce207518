import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import { parsingFile, TaskkeelError } from "../../errors/errors.js";
import { valueAt } from "../hooks/tool-table.js";
import { type Change, fileChange, textAsSaved } from "../install/file-change.js";

/** A TOML file in which whole tables are added and removed, so that every other byte stays. */
export class TomlFile {
  readonly path: string;
  readonly #original: string | undefined;
  #text: string;

  /** Throws an error that names the file if it cannot be parsed. */
  constructor(path: string) {
    this.path = path;
    this.#original = textAsSaved(path);
    this.#text = this.#original ?? "";
    this.#parse();
  }

  get(keys: readonly string[]): unknown {
    return valueAt(getStaticTOMLValue(this.#parse()), ...keys);
  }

  /** Gives a table these values, and keeps any others that it has. The keys must need no quoting. */
  set(keys: readonly string[], values: Record<string, string | string[]>): void {
    const eol = this.#text.includes("\r\n") ? "\r\n" : "\n";
    const table = (): AST.TOMLTable | undefined => this.#tables(keys).find((t) => t.resolvedKey.length === keys.length);
    if (!table()) this.#text += `${this.#text && eol}[${keys.join(".")}]${eol}`;
    try {
      this.#parse();
    } catch (cause) {
      throw new TaskkeelError("invalid_argument", (m) => m.inlineTable(this.path, keys[0] ?? ""), { cause });
    }

    for (const [key, value] of Object.entries(values)) {
      const literal = JSON.stringify(value); // JSON's strings and arrays are TOML's too.
      if (JSON.stringify(this.get([...keys, key])) === literal) continue;
      const { body = [], range = [0, 0] } = table() ?? {};
      const old = body.find((entry) => getStaticTOMLValue(entry.key).join(".") === key);
      const lineEnd = range[1] + this.#text.slice(range[1]).search(/\r?\n|$/);
      if (old) this.#splice(old.value.range, literal);
      else this.#splice([lineEnd, lineEnd], `${eol}${key} = ${literal}`);
    }
  }

  /** Removes a table and those below it. */
  remove(keys: readonly string[]): void {
    for (const { range } of this.#tables(keys).reverse()) {
      const after = /^(\r?\n)?/.exec(this.#text.slice(range[1]))?.[0] ?? "";
      const isLast = range[1] + after.length === this.#text.length;
      const before = (isLast ? /\r?\n$/ : /(?<=\n)\r?\n$/).exec(this.#text.slice(0, range[0]))?.[0] ?? "";
      this.#splice([range[0] - before.length, range[1] + after.length], "");
    }
  }

  /** A file that ends up holding nothing is deleted. */
  change(): Change {
    const unchanged = this.#text === (this.#original ?? "");
    return fileChange(this.path, this.#original, unchanged ? this.#original : this.#text || undefined);
  }

  #splice([start, end]: readonly [number, number], text: string): void {
    this.#text = this.#text.slice(0, start) + text + this.#text.slice(end);
  }

  #tables(keys: readonly string[]): AST.TOMLTable[] {
    return this.#parse()
      .body[0].body.filter((node) => node.type === "TOMLTable")
      .filter(({ resolvedKey }) => keys.every((key, index) => resolvedKey[index] === key));
  }

  #parse(): AST.TOMLProgram {
    return parsingFile(this.path, () => parseTOML(this.#text.replace(/^\ufeff/, " "), { tomlVersion: "1.1" }));
  }
}
