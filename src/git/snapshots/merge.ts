import { rmSync } from "node:fs";
import { ignoring } from "../../errors/expected.js";
import { GitError } from "../git.js";
import { patchBetween } from "./compare.js";
import { readModes, stricter, writeModes } from "./modes.js";
import type { SnapshotRepository } from "./repository.js";

/** The tree `onto` with the changes from `base` to `theirs`. There is none if they conflict. It touches no working file. */
export async function mergeTrees(
  repository: SnapshotRepository,
  { base, theirs, onto }: Record<"base" | "theirs" | "onto", string>,
): Promise<string | undefined> {
  if (base === onto || theirs === onto) return theirs;
  if (base === theirs) return onto;
  const index = repository.temporaryFile();
  try {
    await repository.git(["read-tree", onto], { index });
    const input = await patchBetween(repository, base, theirs, true);
    if (input.length === 0) return onto;
    const apply = ["apply", "--cached", "--3way", "--whitespace=nowarn"];
    if (!(await repository.git(apply, { index, input }).catch(ignoring(GitError)))) return undefined;
    const merged = (await repository.git(["write-tree"], { index })).toString().trim();
    const modes = readModes(repository, merged);
    for (const [path, mode] of [onto, theirs].flatMap((tree) => [...readModes(repository, tree)]))
      modes.set(path, stricter(modes.get(path), mode));
    writeModes(repository, merged, modes);
    return merged;
  } finally {
    rmSync(index, { force: true });
  }
}
