import { rmSync } from "node:fs";
import type { Folder } from "../../files/folder.js";
import { ArchiveScan } from "../folders/archive-scan.js";
import { INDEX_FILE } from "./layout.js";

/** Takes the index's place where there is no SQLite. */
export class FileScan extends ArchiveScan {
  readonly #folder: Folder;

  constructor(folder: Folder) {
    super(folder, (path) => folder.stat(path)?.mtimeMs);
    this.#folder = folder;
  }

  /** An index that another process made may hold words that have since been deleted. */
  override async rebuild(): Promise<number> {
    rmSync(this.#folder.resolve(INDEX_FILE), { force: true });
    return super.rebuild();
  }
}
