import { unlessUnusable } from "../../errors/unusable.js";
import type { Folder } from "../../files/folder.js";
import { isRecord } from "../../schema/fields.js";
import { jsonIn } from "../../schema/json.js";
import {
  RECORD_KINDS,
  RECORD_LIFETIME_DAYS,
  type RecordStore,
  type Records,
  type StoredRecord,
} from "../contract/records.js";
import { encodeKey } from "../encoding.js";
import type { Draft } from "./draft.js";

const RECORD_LIFETIME_MS = RECORD_LIFETIME_DAYS * 24 * 60 * 60 * 1000;

export function recordStore(draft: Draft, disk: Folder): RecordStore {
  function read(kind: keyof Records, name: string): object | undefined {
    const source = unlessUnusable(() => draft.read(`state/${kind}/${name}.json`));
    const record = source && jsonIn(source);
    return isRecord(record) ? record : undefined;
  }

  function dropOldCallers(): void {
    for (const path of disk.list("state/callers", "files").map((name) => `state/callers/${name}`))
      if (Date.now() - (disk.stat(path)?.mtimeMs ?? 0) > RECORD_LIFETIME_MS) draft.remove(path);
  }

  async function putRecord({ kind, name, record }: StoredRecord): Promise<void> {
    const [path, text] = [`state/${kind}/${name}.json`, `${JSON.stringify(record)}\n`];
    if (kind === "callers" && !draft.exists(path)) dropOldCallers();
    if (kind === "indexes") draft.write(path, text);
    else draft.inPlace.set(path, text);
  }

  return {
    putRecord,
    readRecord: async (kind, key) => read(kind, encodeKey(key)) as Records[typeof kind] | undefined,
    writeRecord: (kind, key, record) => putRecord({ kind, name: encodeKey(key), record }),
    listRecords: async () =>
      RECORD_KINDS.flatMap((kind) =>
        draft.list(`state/${kind}`, "files").flatMap((file) => {
          const name = file.replace(/\.json$/, "");
          const record = read(kind, name);
          return record ? [{ kind, name, record }] : [];
        }),
      ),
  };
}
