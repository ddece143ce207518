import { rmSync } from "node:fs";
import type { Folder } from "../../files/folder.js";
import { MESSAGES } from "../../messages/index.js";
import { requireRecord } from "../../schema/fields.js";
import type { LogStore } from "../contract/logs.js";
import {
  isVolatile,
  RECORD_KINDS,
  RECORD_LIFETIME_DAYS,
  type RecordStore,
  type Records,
  type StoredRecord,
} from "../contract/records.js";
import { encodeKey } from "../encoding.js";
import type { Draft } from "./draft.js";

const RECORD_LIFETIME_MS = RECORD_LIFETIME_DAYS * 24 * 60 * 60 * 1000;

export interface FileRecordStore extends RecordStore {
  /** Whether a record is new, which is the time to drop old ones. */
  addsRecord(): boolean;
}

export function recordStore(draft: Draft, logs: LogStore): FileRecordStore {
  let addsRecord = false;

  function read(kind: keyof Records, name: string): object | undefined {
    const path = `state/${kind}/${name}.json`;
    try {
      const source = draft.read(path);
      return source === undefined ? undefined : requireRecord(JSON.parse(source));
    } catch {
      const message = MESSAGES.en.bindingLost(draft.describe(path));
      if (kind === "sessions") logs.appendLog("faults", { ts: new Date().toISOString(), message }, 20);
      return undefined;
    }
  }

  async function putRecord({ kind, name, record }: StoredRecord): Promise<void> {
    const path = `state/${kind}/${name}.json`;
    const text = `${JSON.stringify(record)}\n`;
    addsRecord ||= !draft.exists(path);
    if (isVolatile(kind)) draft.inPlace.set(path, text);
    else draft.write(path, text);
  }

  return {
    putRecord,
    addsRecord: () => addsRecord,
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

export function dropOldRecords(folder: Folder): void {
  for (const records of ["state/sessions", "state/processes", "state/memories"]) {
    for (const name of folder.list(records, "files")) {
      const age = Date.now() - (folder.stat(`${records}/${name}`)?.mtimeMs ?? 0);
      if (age > RECORD_LIFETIME_MS) rmSync(folder.resolve(`${records}/${name}`));
    }
  }
}
