import type { Mode } from "../../plan-mode/rules/mode.js";
import type { WritableFolders } from "../folders/task-folder.js";

import { namesIn, splitPath } from "../folders/task-paths.js";

/** What each table of a scope holds. Entries are JSON, so that no caller shares one. */
interface Tables {
  /** By location. */
  tasks: { files: ReadonlyMap<string, Buffer>; changedAt: number };
  /** By kind and name. */
  records: string;
  logs: readonly string[];
  /** By name. */
  sessions: { at: string; json?: string; log: readonly string[] };
}

/** All that one scope holds. It is never changed, only replaced. */
export type ScopeData = { mode: Mode } & { [Table in keyof Tables]: ReadonlyMap<string, Tables[Table]> };

export const EMPTY: ScopeData = {
  mode: "build",
  tasks: new Map(),
  records: new Map(),
  logs: new Map(),
  sessions: new Map(),
};

/** The scope as one transaction sees it. Storing the transaction is keeping its `data`. */
export class Draft implements WritableFolders {
  data: ScopeData;

  constructor(data: ScopeData) {
    this.data = data;
  }

  /** With no `value`, the entry is deleted. */
  set<Table extends keyof Tables>(table: Table, key: string, value?: Tables[Table]): void {
    const entries = new Map<string, unknown>(this.data[table]).set(key, value);
    if (value === undefined) entries.delete(key);
    this.data = { ...this.data, [table]: entries };
  }

  describe(path: string): string {
    return path;
  }

  exists(path: string): boolean {
    return this.data.tasks.has(path) || this.bytes(path) !== undefined;
  }

  bytes(path: string): Buffer | undefined {
    const { location, name } = splitPath(path);
    return this.data.tasks.get(location)?.files.get(name);
  }

  list(path: string, kind: "files" | "folders"): string[] {
    // Each location is a task's folder, with nothing below it in its name.
    if (path === "open" || path === "archive") return namesIn(this.data.tasks.keys(), path, "files");
    const { location, name } = splitPath(path);
    return namesIn(this.data.tasks.get(location)?.files.keys() ?? [], name, kind);
  }

  write(path: string, content: Buffer): void {
    const { location, name } = splitPath(path);
    const files = new Map(this.data.tasks.get(location)?.files).set(name, content);
    this.set("tasks", location, { files, changedAt: Date.now() });
  }

  move(from: string, to: string): void {
    this.set("tasks", to, this.data.tasks.get(from));
    this.set("tasks", from);
  }
}
