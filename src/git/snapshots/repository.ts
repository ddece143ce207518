import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { replaceFile } from "../../files/replace-file.js";
import { nameHash } from "../../text/hash.js";
import type { Checkout } from "../checkout.js";
import { type GitOptions, runGit } from "../git.js";
import { expire } from "./upkeep.js";

// Snapshots are git trees in a repository of their own, inside .git. So the user's log, push and gc never meet them,
// and no hook, filter or line-end conversion of the user's applies to them.

export const HAS_POSIX_FILES = process.platform !== "win32";
const FILES = {
  config: `[core]\n\trepositoryformatversion = 0\n\tcompression = 1\n\tquotePath = false\n\tfileMode = ${HAS_POSIX_FILES}\n[gc]\n\tauto = 0\n\tpackRefs = false\n`,
  // This file outranks every .gitattributes.
  "info/attributes": "* -text -filter -ident -working-tree-encoding\n",
  collected: "",
  HEAD: "ref: refs/heads/none\n",
};

/** Paths in this folder hold a file name's bytes as Latin-1, because a name need not be UTF-8. */
export const toRaw = (name: string): string => Buffer.from(name).toString("latin1");
export const fromRaw = (path: string): string => Buffer.from(path, "latin1").toString();
export const splitPaths = (output: Buffer): string[] => output.toString("latin1").split("\0").slice(0, -1);
export const joinPaths = (paths: readonly string[]): Buffer =>
  Buffer.from(paths.map((path) => `${path}\0`).join(""), "latin1");

export function isTreeId(text: string): boolean {
  return /^[0-9a-f]{40}$/.test(text);
}

export class SnapshotRepository {
  readonly checkout: Checkout;
  readonly folder: string;
  /** The name of the file that describes this checkout's latest snapshot. */
  readonly cache: string;
  readonly latestRef: string;

  constructor(checkout: Checkout) {
    this.checkout = checkout;
    this.folder = join(checkout.commonDir, "taskkeel.snapshots");
    this.latestRef = `refs/latest/${nameFor(checkout.id)}`;
    this.cache = `latest-${nameFor(checkout.id)}`;
  }

  create(): void {
    if (existsSync(join(this.folder, "HEAD"))) return;
    for (const name of ["objects", "refs", "info", "skipped", "tmp"])
      mkdirSync(join(this.folder, name), { recursive: true, mode: 0o700 });
    for (const [name, content] of Object.entries(FILES)) this.write(name, content);
  }

  options(index = this.#temporaryFile()): GitOptions {
    const { top } = this.checkout;
    const env = { GIT_DIR: this.folder, GIT_WORK_TREE: top, GIT_INDEX_FILE: index };
    return { cwd: top, env: { ...env, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" } };
  }

  git(args: readonly string[], options: Partial<GitOptions> & { index?: string } = {}): Promise<Buffer> {
    return runGit(args, { ...this.options(options.index), ...options });
  }

  /** `work` gets a path for a git index or a folder, which is removed afterwards. */
  withTemporary<T>(work: (path: string) => Promise<T>): Promise<T> {
    const path = this.#temporaryFile();
    return work(path).finally(() => rmSync(path, { recursive: true, force: true }));
  }

  /** What `tree` becomes when git runs `args` on an index that holds it. */
  editTree(tree: string, args: readonly string[], input: Buffer): Promise<string> {
    return this.withTemporary(async (index) => {
      await this.git(["read-tree", tree], { index });
      await this.git(args, { index, input });
      return (await this.git(["write-tree"], { index })).toString().trim();
    });
  }

  /** The files of a tree, by their paths. An `entry` is a line for git's index. */
  async filesOf(tree: string): Promise<Map<string, { blob: string; entry: string }>> {
    const entries = splitPaths(await this.git(["ls-tree", "-r", "-z", "--full-tree", tree]));
    return new Map(
      entries.map((entry) => {
        const [, blob = "", path = ""] = /(\w+)\t(.*)/s.exec(entry) ?? [];
        return [path, { blob, entry }];
      }),
    );
  }

  fullPath(path: string): string | Buffer {
    const top = `${this.checkout.top}/`;
    return /[\x80-\xff]/.test(path) ? Buffer.concat([Buffer.from(top), Buffer.from(path, "latin1")]) : top + path;
  }

  #temporaryFile(): string {
    return join(this.folder, "tmp", crypto.randomUUID());
  }

  read(name: string): Buffer | undefined {
    const file = join(this.folder, name);
    return existsSync(file) ? readFileSync(file) : undefined;
  }

  write(name: string, content: string | Buffer): void {
    const file = join(this.folder, name);
    mkdirSync(dirname(file), { recursive: true });
    replaceFile(file, content, { staged: this.#temporaryFile() });
  }

  readList(name: string): string[] {
    return splitPaths(this.read(name) ?? Buffer.alloc(0));
  }

  addToList(name: string, entries: readonly string[]): void {
    if (entries.length === 0) return;
    const listed = this.readList(name);
    const all = new Set([...listed, ...entries]);
    if (all.size > listed.length) this.write(name, joinPaths([...all]));
  }

  /** For a worktree that has been removed. */
  forgetCheckout(): void {
    for (const name of [this.cache, `${this.cache}-transitions`, this.latestRef])
      rmSync(join(this.folder, name), { force: true });
  }

  /** Keeps a tree from being collected for as long as the task with this id is in use. */
  keep(task: string, tree: string): void {
    this.write(`refs/tasks/${nameFor(task)}/${tree}`, `${tree}\n`);
  }

  /** Lets go of the snapshots of tasks that have not been open for a long time. The space is freed in the background. */
  collect(openTasks: readonly string[], now: Date): void {
    const open = openTasks.map((id) => join(this.folder, "refs/tasks", nameFor(id)));
    expire(this, open, now);
  }
}

/** Deletes every snapshot of this checkout's repository, which its worktrees share. */
export function eraseSnapshots(checkout: Checkout): void {
  rmSync(new SnapshotRepository(checkout).folder, { recursive: true, force: true, maxRetries: 3 });
}

export function nameFor(id: string): string {
  return [id, `${id}.`.repeat(2)].map((text) => nameHash(text)).join("");
}
