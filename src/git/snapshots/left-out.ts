import { runGit } from "../git.js";
import { type SnapshotRepository, splitPaths } from "./repository.js";
import { looksSecret } from "./secret-files.js";
import { folded, foldersOf } from "./spelling.js";
import type { WorkingFile } from "./working-files.js";

const TRACKED_SECRETS = "tracked-secrets";

export function noteLeftOut(repository: SnapshotRepository, tree: string, paths: readonly string[]): void {
  repository.addToList(`skipped/${tree}`, paths);
}

/** What was there when this snapshot was taken, and is not in it. A folder ends in a slash. */
export function leftOutOf(repository: SnapshotRepository, tree: string): string[] {
  return repository.readList(`skipped/${tree}`);
}

/** Those of them that were too large, could not be read, or held a secret that their name does not tell of. */
export function skippedIn(repository: SnapshotRepository, tree: string): string[] {
  return leftOutOf(repository, tree).filter((path) => !path.endsWith("/") && !looksSecret(path));
}

/** Tells whether a path was left out of this snapshot, so that its absence says nothing. */
export function unknownTo(repository: SnapshotRepository, tree: string): (path: string) => boolean {
  const unknown = new Set(leftOutOf(repository, tree).map(folded));
  return (path) => unknown.size > 0 && [path, ...foldersOf(path)].some((each) => unknown.has(folded(each)));
}

/** A file that git tracks is part of the code whatever its name, also after a step has removed it. */
export function noteTrackedSecrets(repository: SnapshotRepository, files: readonly WorkingFile[]): void {
  const paths = files.filter(({ path, isTracked }) => isTracked && looksSecret(path)).map(({ path }) => path);
  repository.addToList(TRACKED_SECRETS, paths);
}

/** Those of `paths` that look like secrets and are not known as tracked. Older snapshots hold such files. */
export async function secretsAmong(repository: SnapshotRepository, paths: readonly string[]): Promise<Set<string>> {
  const secrets = new Set(paths.filter(looksSecret));
  if (secrets.size === 0) return secrets;
  const tracked = await runGit(["-c", "core.fsmonitor=false", "ls-files", "-z"], { cwd: repository.checkout.top });
  for (const path of [...splitPaths(tracked), ...repository.readList(TRACKED_SECRETS)]) secrets.delete(path);
  return secrets;
}
