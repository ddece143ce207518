import type { Folder } from "../../files/folder.js";
import { fromJsonLines } from "../../schema/json.js";
import type { FileTransaction } from "../files/transaction.js";
import { OLD_PATHS } from "./old-paths.js";
import { convertSessions, type OldRecord } from "./sessions.js";

export async function migrateFiles(tx: FileTransaction, disk: Folder): Promise<void> {
  const { draft } = tx;
  const lines = (path: string): object[] => fromJsonLines(draft.bytes(`state/${path}`));
  const records = (kind: string): OldRecord[] =>
    draft.list(`state/${kind}`, "files").flatMap((file) =>
      lines(`${kind}/${file}`).map((record) => ({
        name: file.replace(/\.json$/, ""),
        record: { ...record },
        at: (disk.stat(`state/${kind}/${file}`)?.mtime ?? new Date()).toISOString(),
      })),
    );
  await convertSessions(tx, {
    records,
    trails: draft.list("state/trails", "files").flatMap((file) => lines(`trails/${file}`)),
    activity: lines("activity.jsonl"),
    tokens: lines("tokens.jsonl"),
  });
  for (const path of [...OLD_PATHS, "lock"]) draft.remove(`state/${path}`);
}
