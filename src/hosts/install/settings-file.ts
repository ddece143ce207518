import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type JSONPath,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { parsingFile, TaskkeelError } from "../../errors/errors.js";
import { invalid } from "../../schema/fields.js";
import { type Change, fileChange, textAsSaved } from "./file-change.js";

const BOM = "\ufeff";

/** A host's JSON settings, edited in memory so that the user's comments, order and layout stay. */
export class SettingsFile {
  readonly path: string;
  readonly #original: string | undefined;
  readonly #eol: string;
  /** One level of indentation. */
  readonly #unit: string;
  #text: string;
  #parsed: { text: string; tree: Node } | undefined;

  /** Throws an error that names the file if it cannot be parsed. */
  constructor(...pathParts: string[]) {
    this.path = join(...pathParts);
    this.#original = textAsSaved(this.path);
    this.#text = this.#original?.trim() ? this.#original.replace(/^\ufeff/, "") : "{}\n";
    this.#eol = this.#text.includes("\r\n") ? "\r\n" : "\n";
    this.#unit = /^[ \t]+(?=")/m.exec(this.#text)?.[0] ?? "  ";
    parsingFile(this.path, () => this.#tree());
  }

  get(path: JSONPath): unknown {
    const node = findNodeAtLocation(this.#tree(), path);
    // The parser's objects have no prototype, which makes them unequal to any of ours.
    return node && structuredClone(getNodeValue(node));
  }

  /** The array at `path`, which may be missing. */
  items(path: JSONPath): unknown[] {
    const value = this.get(path) ?? [];
    return parsingFile(this.path, () => {
      if (!Array.isArray(value)) throw invalid((m) => m.mustBeList(path.join(".")));
      return value;
    });
  }

  /** The library's own `modify` would reformat the lines around the edit, and move their comments. */
  set(path: JSONPath, value: unknown): void {
    if (isDeepStrictEqual(this.get(path), value)) return;
    const tree = this.#tree();
    const node = findNodeAtLocation(tree, path);
    if (node) {
      const content = this.#render(value, this.#indentAt(node.offset));
      this.#text = applyEdits(this.#text, [{ offset: node.offset, length: node.length, content }]);
      return;
    }
    const key = path.at(-1) ?? "";
    const above = path.slice(0, -1);
    const parent = findNodeAtLocation(tree, above);
    if (!parent) this.set(above, typeof key === "number" ? [value] : { [key]: value });
    else if (parent.type === (typeof key === "number" ? "array" : "object")) this.#append(parent, key, value);
    else
      throw new TaskkeelError("damaged_file", (m) => m.cannotRead(this.path, `${above.join(".")}: ${m.mustBeObject}`));
  }

  #append(parent: Node, key: string | number, value: unknown): void {
    const last = parent.children?.at(-1);
    const close = parent.offset + parent.length - 1;
    const end = this.#text.slice(0, close).trimEnd().length;
    const label = typeof key === "number" ? "" : `${JSON.stringify(key)}: `;
    const outer = this.#indentAt(parent.offset);
    const closesOnOwnLine = this.#text.slice(end, close).includes("\n");
    const indent = outer + this.#unit;
    const content =
      last && !closesOnOwnLine
        ? ` ${label}${JSON.stringify(value)}`
        : `${this.#eol}${indent}${label}${this.#render(value, indent)}${closesOnOwnLine ? "" : this.#eol + outer}`;
    const comma = last && this.#commaAfter(last) === undefined ? "," : "";
    const afterLast = last ? last.offset + last.length : end;
    this.#text =
      this.#text.slice(0, afterLast) + comma + this.#text.slice(afterLast, end) + content + this.#text.slice(end);
  }

  #render(value: unknown, indent: string): string {
    return JSON.stringify(value, null, this.#unit).replaceAll("\n", this.#eol + indent);
  }

  #indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.#text.slice(this.#text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
  }

  /** Adds `value` to the array at `path`, unless it is there. */
  include(path: JSONPath, value: unknown): void {
    const items = this.items(path);
    if (!items.some((item) => isDeepStrictEqual(item, value))) this.set([...path, items.length], value);
  }

  removeItems(path: JSONPath, matches: (item: unknown) => boolean): void {
    for (const [index, item] of [...this.items(path).entries()].reverse())
      if (matches(item)) this.remove([...path, index]);
  }

  /** Removes a value, and whatever held only that. The library's own removal would take neighbouring comments along. */
  remove(path: JSONPath): void {
    const value = findNodeAtLocation(this.#tree(), path);
    const node = value?.parent?.type === "property" ? value.parent : value;
    if (!node?.parent) return;

    const siblings = node.parent.children ?? [];
    const previous = siblings[siblings.indexOf(node) - 1];
    const comma = this.#commaAfter(node) ?? (previous && this.#commaAfter(previous));
    const lead = /(\r?\n)?[ \t]*$/.exec(this.#text.slice(0, node.offset))?.[0] ?? "";
    // The line break before it has to stay if it ends a comment and something else follows on this line.
    const alone = /^,?[ \t]*\r?\n/.test(this.#text.slice(node.offset + node.length));
    const start = node.offset - (alone || !lead.includes("\n") ? lead.length : 0);
    this.#text = applyEdits(this.#text, [
      { offset: start, length: node.offset + node.length - start, content: "" },
      ...(comma === undefined ? [] : [{ offset: comma, length: 1, content: "" }]),
    ]);

    const parent = findNodeAtLocation(this.#tree(), path.slice(0, -1));
    if (parent && /^.\s*.$/.test(this.#text.slice(parent.offset, parent.offset + parent.length)))
      this.remove(path.slice(0, -1));
  }

  /** A file that ends up holding nothing is deleted. */
  change(): Change {
    const before = this.#original;
    const isBlank = (text = ""): boolean => /^\s*(\{\s*\})?\s*$/.test(text);
    if (isBlank(this.#text)) return fileChange(this.path, before, isBlank(before) ? before : undefined);
    return fileChange(this.path, before, before?.startsWith(BOM) ? BOM + this.#text : this.#text);
  }

  #commaAfter(node: Node): number | undefined {
    const scanner = createScanner(this.#text, true);
    scanner.setPosition(node.offset + node.length);
    scanner.scan();
    return this.#text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
  }

  #tree(): Node {
    if (this.#parsed?.text === this.#text) return this.#parsed.tree;
    const errors: ParseError[] = [];
    const tree = parseTree(this.#text, errors, { allowTrailingComma: true });
    const [error] = errors;
    if (error) {
      const line = this.#text.slice(0, error.offset).split("\n").length;
      throw invalid((m) => m.syntaxError(printParseErrorCode(error.error), line));
    }
    if (tree?.type !== "object") throw invalid((m) => m.mustBeObject);
    this.#parsed = { text: this.#text, tree };
    return tree;
  }
}
