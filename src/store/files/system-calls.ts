import {
  closeSync,
  constants,
  type Dirent,
  fsync,
  openSync,
  promises, // Unlike node:fs/promises, this loads nothing until it is used.
  writeSync,
} from "node:fs";
import { join } from "node:path";

// What the journal needs of the file system, the same on every system.

/** Open files, and what of them has yet to reach the disk. Flushes run together, so the system can make them one. */
export class Handles {
  readonly #open = new Set<number>();
  readonly #files: number[] = [];
  readonly #folders = new Set<string>();

  static async use(work: (handles: Handles) => Promise<void>): Promise<void> {
    const handles = new Handles();
    try {
      await work(handles);
    } finally {
      for (const handle of handles.#open) closeSync(handle);
    }
  }

  /** For writing, without truncating. */
  open(path: string, flags: number | string = constants.O_RDWR | constants.O_CREAT, mode?: number): number {
    const handle = openSync(path, flags, mode);
    this.#open.add(handle);
    return handle;
  }

  create(path: string, bytes: Buffer, mode?: number): void {
    const file = this.open(path, "wx", mode);
    this.#files.push(file);
    writeWhole(file, bytes);
  }

  /** Notes folders whose entries have changed. Windows cannot flush a folder, and does not need to. */
  changed(...folders: string[]): void {
    if (process.platform !== "win32") for (const folder of folders) this.#folders.add(folder);
  }

  /** Flushes all that was created or changed since the last flush, and closes it. `also` is flushed and stays open. */
  async flush(also?: number): Promise<void> {
    const files = this.#files.splice(0);
    const flushes = [...files, ...(also === undefined ? [] : [also])].map(flushOne);
    const results = await Promise.allSettled([...flushes, ...[...this.#folders].map(flushFolder)]);
    this.#folders.clear();
    // Windows cannot rename a folder that holds an open file.
    for (const handle of files) if (this.#open.delete(handle)) closeSync(handle);
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }
}

/** How network and virtual machine mounts say that they cannot flush a folder. A disk that fails says `EIO`. */
const CANNOT_FLUSH_FOLDERS = ["EINVAL", "ENOTSUP", "ENOSYS", "EISDIR", "EBADF", "EPERM", "EACCES"];

async function flushFolder(folder: string): Promise<void> {
  try {
    const handle = openSync(folder, "r");
    await flushOne(handle).finally(() => closeSync(handle));
  } catch (error) {
    if (!CANNOT_FLUSH_FOLDERS.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
  }
}

function flushOne(handle: number): Promise<void> {
  return new Promise((resolve, reject) => fsync(handle, (error) => (error ? reject(error) : resolve())));
}

/** Writes from the start of the file. */
export function writeWhole(file: number, content: string | Buffer): void {
  const bytes = Buffer.from(content);
  for (let done = 0; done < bytes.length; ) done += writeSync(file, bytes, done, bytes.length - done, done);
}

/** For a file, `rm` would cost three trips to the thread pool. */
export function remove(entry: Dirent): Promise<void> {
  const path = join(entry.parentPath, entry.name);
  return entry.isDirectory() ? promises.rm(path, { recursive: true }) : promises.unlink(path);
}
