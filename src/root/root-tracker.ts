import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { TaskkeelError } from "../errors/errors.js";
import { unlessRefused } from "../errors/expected.js";
import { isInside, realPath, resolvePath } from "../files/paths.js";
import { gitTop } from "../git/checkout.js";
import { findRoot, type Root } from "./root.js";

/** Knows where the root is, even if the project is moved or renamed while a server runs in it. */
export class RootTracker {
  #root: Root;
  #cwd: string;
  #named: string | undefined;
  readonly #cwdInode: bigint | undefined;
  /** A cloned project could bring a `.taskkeel` that links to anywhere. */
  readonly #escapes: boolean;
  #hasExisted = false;

  constructor(cwd: string, named?: string) {
    this.#root = findRoot(cwd, named);
    this.#cwd = realPath(cwd);
    this.#named = named && realPath(resolvePath(cwd, named));
    this.#cwdInode = inodeOf(cwd);
    this.#escapes = this.#root.project !== undefined && !isInside(this.#root.path, this.#root.project);
  }

  /** The root as it was when last followed. */
  get root(): Root {
    return this.#root;
  }

  /** The root as it is now. */
  follow(): Root {
    this.#followMove();
    this.#followRepository();
    return this.#root;
  }

  /** Throws if storing anything in `dataRoot` is impossible, would bring back a project that is gone, or would lead out of it. */
  requireUsable(dataRoot: string): void {
    const { path, project = dirname(path) } = this.#root;
    if (this.#escapes) throw new TaskkeelError("invalid_name", (m) => m.rootOutside(path));
    const data = unlessRefused(() => statSync(dataRoot, { throwIfNoEntry: false }));
    if (data?.isFile()) throw new TaskkeelError("storage_error", (m) => m.storageFailed(dataRoot, m.notAFolder));
    if (data || existsSync(project)) this.#hasExisted = true;
    else if (this.#hasExisted) throw new TaskkeelError("storage_error", (m) => m.projectGone(project));
  }

  /** A process's working directory moves with its folder, so that tells where the project has gone. */
  #followMove(): void {
    if (!this.#cwdInode || inodeOf(this.#cwd) === this.#cwdInode || inodeOf(".") !== this.#cwdInode) return;
    const [before, now] = [this.#cwd, realpathSync.native(".")];
    if (this.#named && !existsSync(this.#named)) {
      const moved = join(now, relative(before, this.#named));
      if (existsSync(dirname(moved))) this.#named = moved;
    }
    this.#cwd = now;
    this.#root = findRoot(now, this.#named);
  }

  /** Notices a `git init`, or a `git worktree repair`, since the root was found. */
  #followRepository(): void {
    const { path, checkout } = this.#root;
    if (checkout ? existsSync(checkout.gitDir) : gitTop(dirname(path)) === undefined) return;
    const found = findRoot(this.#cwd, this.#named);
    if (found.checkout && found.realPath === realPath(path)) this.#root = found;
  }
}

function inodeOf(folder: string): bigint | undefined {
  const stats = statSync(folder, { bigint: true, throwIfNoEntry: false });
  // A folder that was deleted can still be a working directory, but has no path.
  return stats?.nlink ? stats.ino : undefined;
}
