import { ignoring } from "../../errors/expected.js";
import { GitError } from "../git.js";
import { patchBetween } from "./compare.js";
import { readModes, stricter, writeModes } from "./modes.js";
import type { SnapshotRepository } from "./repository.js";

export const APPLY_TO_INDEX = ["apply", "--cached", "--3way", "--whitespace=nowarn"];

/** The tree `onto` with the changes from `base` to `theirs`. There is none if they conflict. It touches no working file. */
export async function mergeTrees(
  repository: SnapshotRepository,
  { base, theirs, onto }: Record<"base" | "theirs" | "onto", string>,
): Promise<string | undefined> {
  if (base === onto || theirs === onto) return theirs;
  if (base === theirs) return onto;
  const patch = await patchBetween(repository, base, theirs, true);
  if (patch.length === 0) return onto;
  const merged = await repository.editTree(onto, APPLY_TO_INDEX, patch).catch(ignoring(GitError));
  if (!merged) return undefined;
  const modes = readModes(repository, merged);
  for (const [path, mode] of [onto, theirs].flatMap((tree) => [...readModes(repository, tree)]))
    modes.set(path, stricter(modes.get(path), mode));
  writeModes(repository, merged, modes);
  return merged;
}
