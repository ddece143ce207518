import { type Checkout, currentBranch } from "./checkout.js";
import { runGit } from "./git.js";

interface BranchCommits {
  /** Whether the branch has left a main one, so that all of its commits belong together. */
  isTopic: boolean;
  /** Each one's short hash and subject, oldest first. */
  commits: string[];
}

const MAIN_BRANCHES = ["refs/remotes/origin/HEAD", "refs/heads/main", "refs/heads/master", "refs/heads/trunk"];

/** The commits that only this branch has. On a main branch, those since a time. */
export async function branchCommits(checkout: Checkout, since: string | undefined): Promise<BranchCommits> {
  // It exits with 128 where there is no commit yet.
  const lines = async (...args: string[]): Promise<string[]> =>
    (await runGit(args, { cwd: checkout.top, accepts: [128] })).toString().split("\n").filter(Boolean);
  const mains = await lines(
    "for-each-ref",
    "--format=%(if)%(symref)%(then)%(symref)%(else)%(refname)%(end)",
    ...MAIN_BRANCHES,
  );
  const branch = currentBranch(checkout);
  const isTopic =
    branch !== undefined &&
    mains.length > 0 &&
    !mains.some((ref) => ref.replace(/^refs\/(heads|remotes\/origin)\//, "") === branch);
  const range = isTopic ? ["--not", ...mains] : since && [`--since=@${Math.ceil(Date.parse(since) / 1000)}`];
  const log = ["log", "--no-show-signature", "--no-merges", "--reverse", "--format=%h %s", "HEAD"];
  return { isTopic, commits: range ? await lines(...log, ...range, "--") : [] };
}
