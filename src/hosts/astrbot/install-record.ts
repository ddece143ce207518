import { existsSync } from "node:fs";
import { join } from "node:path";
import { parsingFile } from "../../errors/errors.js";
import { makeFolder } from "../../files/folder.js";
import { replaceFile } from "../../files/replace-file.js";
import { readText } from "../../files/text-file.js";
import { list, rawText, readFields, requireRecord } from "../../schema/fields.js";

export const RECORD_FILE = "install.json";

/** The folders of irmia whose tasks have been copied into the plugin's own `folder`. */
export function copiedFolders(folder: string): string[] {
  const file = join(folder, RECORD_FILE);
  const source = existsSync(file) ? readText(file) : "{}";
  const read = () => readFields({ copied: list(rawText) }, requireRecord(JSON.parse(source))).values;
  return parsingFile(file, read).copied ?? [];
}

export function recordCopy(folder: string, source: string): void {
  const record = { copied: [...copiedFolders(folder), source] };
  const file = join(folder, RECORD_FILE);
  makeFolder(folder);
  replaceFile(file, `${JSON.stringify(record, null, 2)}\n`, { flush: true });
}
