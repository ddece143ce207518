import { statSync } from "node:fs";
import { join } from "node:path";
import { type Checkout, currentBranch } from "./checkout.js";
import { headCommit, runGit } from "./git.js";
import { fromRaw } from "./snapshots/repository.js";

export interface LaterCommit {
  /** The short hash, the subject and the author. */
  label: string;
  /** It came by a pull, a merge or the like, and was not made in this checkout. */
  hasArrived: boolean;
  /** The blob that it leaves in each file that it changes. A path holds the name's bytes as Latin-1. */
  files: { path: string; blob?: string }[];
}

export interface History {
  /** There is none while HEAD is detached. */
  branch?: string;
  /** The branch that was checked out then, if HEAD has since gone to one that lacks some of its commits. */
  leftBranch?: string;
  commits: LaterCommit[];
}

/** What has become of HEAD since a time. The reflog tells, because a commit that is pulled may have any date. */
export async function historySince(checkout: Checkout, since: string): Promise<History> {
  const git = async (...args: string[]): Promise<string> =>
    (await runGit(args, { cwd: checkout.top })).toString("latin1");
  const log = (...args: string[]): Promise<string> => git("log", "--no-show-signature", "--no-color", ...args, "--");
  const branch = currentBranch(checkout);
  if (!(await headCommit(checkout.top))) return { branch, commits: [] };

  const reflog = fromRaw(await log("--walk-reflogs", "--date=unix", "--format=%H %gd %gs", "HEAD"));
  const moves = [...reflog.matchAll(/^(\w+) HEAD@\{(\d+)\} (.*)/gm)].map(([, hash = "", second, how = ""]) => ({
    hash,
    second: Number(second),
    how,
  }));
  const later = moves.slice(0, moves.findLastIndex((move) => !isBefore(checkout, move, Date.parse(since))) + 1);
  const base = moves[later.length];
  const switched = later.findLastIndex(({ how }) => how.startsWith("checkout: "));
  const from = /^checkout: moving from (\S+)/.exec(later[switched]?.how ?? "")?.[1];
  // A new branch that has all of the old one's commits goes on with its work.
  const left = base && from !== branch && from && moves[switched + 1];
  const hasLeft = left && (await git("rev-list", "-1", `HEAD..${left.hash}`, "--"));

  const made = new Set(later.flatMap(({ hash, how }) => (how.startsWith("commit") ? hash : [])));
  const range = base ? [`${base.hash}..HEAD`] : [`--since=${since}`, "HEAD"];
  const changedBlobs = ["--raw", "--root", "-z", "--no-renames", "--no-abbrev"];
  const listing = await log(...changedBlobs, "--format=%x00%H %s (%an)", ...range);
  const commits = [...listing.matchAll(/\0(\w{40,}) ([^\0]*)\0((?:\n?:[^\0]+\0[^\0]+\0)*)/g)].map(
    ([, hash = "", title = "", raw = ""]) => ({
      label: `${hash.slice(0, 7)} ${fromRaw(title)}`,
      hasArrived: moves.length > 0 && !made.has(hash),
      files: [...raw.matchAll(/ (\w+) (\w)\0([^\0]+)\0/g)].map(([, blob, status, path = ""]) => ({
        path,
        blob: status === "D" ? undefined : blob,
      })),
    }),
  );
  return { branch, leftBranch: hasLeft ? from : undefined, commits };
}

/** Git keeps whole seconds. Within the same second, the time of the commit's own file decides, unless it was merged in. */
function isBefore(
  { commonDir }: Checkout,
  { hash, second, how }: { hash: string; second: number; how: string },
  time: number,
): boolean {
  if (second !== Math.floor(time / 1000)) return second * 1000 < time;
  if (/^(?:merge|pull)/.test(how)) return false;
  const file = statSync(join(commonDir, "objects", hash.slice(0, 2), hash.slice(2)), { throwIfNoEntry: false });
  return (file?.mtimeMs ?? 0) < time;
}
