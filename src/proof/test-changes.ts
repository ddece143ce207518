import { changedFiles, type FileChange, hasTrees } from "../git/snapshots/compare.js";
import { fromRaw, joinPaths, type SnapshotRepository } from "../git/snapshots/repository.js";
import { losesTests, roleOf, splitMixed } from "./rules/test-files.js";

/**
 * What became of the tests between two snapshots, as far as their text shows. They are `lost` if some were deleted or
 * switched off, and `rewritten` if their lines changed and no code did. If the run `isNarrower` than an earlier one, any
 * change to the runner's settings is taken to have filtered some out.
 */
export async function fateOfTests(
  repository: SnapshotRepository,
  before = "",
  after = "",
  isNarrower = false,
): Promise<"lost" | "rewritten" | undefined> {
  if (before === after || !(await hasTrees(repository, before, after))) return undefined;
  const all = await changedFiles(repository, before, after);
  const changes = all.filter(({ path }) => roleOf(path) !== "code");
  if (isNarrower && changes.some(({ path }) => roleOf(path) === "settings")) return "lost";
  if (changes.every(({ kind, path }) => kind === "added" && roleOf(path) !== "settings")) return undefined;
  const diff = async (to: string, ...flags: string[]): Promise<string> =>
    (await repository.git(["diff-tree", "-r", ...flags, before, to])).toString();
  if (losesTests(await diff(await withFilesFrom(repository, before, after, changes), "--patch", "-U0"))) return "lost";
  const hasOnlyTests = all.every(({ path }) => roleOf(path) === "test");
  return hasOnlyTests && /^\d+\t[1-9]/m.test(await diff(after, "-M", "--numstat")) ? "rewritten" : undefined;
}

/** The tree `code` with the tests of the tree `tests`, and with its settings too if that is asked for. */
export async function withTestsFrom(
  repository: SnapshotRepository,
  { code, tests, settings }: { code: string; tests: string; settings: boolean },
): Promise<string> {
  const changes = await changedFiles(repository, code, tests);
  const taken = changes.filter(({ path }) => roleOf(path) === "test" || (settings && roleOf(path) === "settings"));
  const spliced: string[] = [];
  for (const { path, kind } of changes) {
    if (roleOf(path) !== "mixed" || kind !== "modified") continue;
    const read = async (tree: string): Promise<ReturnType<typeof splitMixed>> =>
      splitMixed((await repository.git(["cat-file", "blob", `${tree}:${fromRaw(path)}`])).toString("latin1"));
    const [own, other] = [await read(code), await read(tests)];
    if (own.tests === other.tests) continue;
    const input = Buffer.from(own.code + other.tests, "latin1");
    const id = (await repository.git(["hash-object", "-w", "--stdin"], { input })).toString().trim();
    spliced.push(`100644 ${id}\t${path}`);
  }
  return withFilesFrom(repository, code, tests, taken, spliced);
}

/** The tree `onto`, with each changed file as it is in `from`. `entries` are more lines for git's index. */
async function withFilesFrom(
  repository: SnapshotRepository,
  onto: string,
  from: string,
  changes: readonly FileChange[],
  entries: readonly string[] = [],
): Promise<string> {
  if (changes.length + entries.length === 0) return onto;
  const files = await repository.filesOf(from);
  const taken = changes.map(({ path }) => files.get(path)?.entry ?? `0 ${"0".repeat(40)}\t${path}`);
  return repository.editTree(onto, ["update-index", "-z", "--index-info"], joinPaths([...taken, ...entries]));
}
