import type { Folder } from "../../files/folder.js";
import { TRAIL_FILE } from "../../trail/rules/entry.js";
import type { LogAppend } from "../contract/logs.js";
import { checkpointStore } from "../folders/checkpoints.js";
import { taskFileStore } from "../folders/task-files.js";
import type { WritableFolders } from "../folders/task-folder.js";
import { taskStore } from "../folders/tasks.js";
import { PLAN_MARK } from "../root-layout.js";
import type { Transaction } from "../store.js";
import { Draft, type Move } from "./draft.js";
import { INDEX_FILE, STALE_FOLDER } from "./layout.js";
import { logStore } from "./logs.js";
import { modeStore } from "./mode.js";
import { recordStore } from "./records.js";
import { sessionStore } from "./sessions.js";

/** It changes only a draft, which the store then commits. */
export interface FileTransaction extends Transaction {
  draft: Draft;
  logAppends: LogAppend[];
}

export function fileTransaction(disk: Folder, undone: readonly Move[], holdsLock: boolean): FileTransaction {
  const draft = new Draft(disk, undone);
  const folders = taskFolders(draft);
  const logAppends: LogAppend[] = [];
  const logs = logStore(draft, logAppends);
  return {
    draft,
    logAppends,
    holdsLock,
    isEmpty: async () => !["state", "current", "open", PLAN_MARK].some((folder) => draft.exists(folder)),
    ...taskStore(folders),
    ...taskFileStore(folders),
    ...checkpointStore(folders),
    ...sessionStore(draft, logs),
    ...modeStore(draft),
    ...recordStore(draft, disk),
    ...logs,
  };
}

function taskFolders(draft: Draft): WritableFolders {
  const markStale = (path: string): void => {
    const [place, slug] = path.split("/");
    if (place === "archive" && draft.exists(INDEX_FILE)) draft.write(`${STALE_FOLDER}/${slug}`, "");
  };
  return {
    describe: (path) => draft.describe(path),
    exists: (path) => draft.exists(path),
    bytes: (path) => draft.bytes(path),
    list: (path, kind) => draft.list(path, kind),
    move(from, to) {
      draft.move(from, to);
      markStale(from);
      markStale(to);
    },
    write(path, content) {
      draft.write(path, content);
      // A team may commit the archive, and what a person typed must not go along.
      if (path.endsWith(`/${TRAIL_FILE}`))
        draft.write(path.replace(/[^/]+$/, ".gitignore"), `${TRAIL_FILE}\n.gitignore\n`);
      markStale(path);
    },
  };
}
