import { type Checkout, currentBranch, operationUnderWay } from "./checkout.js";
import { gitText, runGit } from "./git.js";

interface WorkingState {
  branch?: string;
  underWay?: string;
  /** The commits that no remote has. There are none where the branch has never met a remote. */
  unpushed: number;
  /** Paths from the top of the checkout. */
  uncommitted: string[];
  deleted: string[];
  /** Those of the uncommitted files that a merge or a rebase has left in conflict. */
  conflicted: string[];
  /** Those of the commits that were asked for, newest first. */
  committed: string[];
}

const TIMEOUT_MS = 2500;
const MAX_UNPUSHED = 200;

/** Rejects if git is missing, fails or is slow. */
export async function workingState(
  checkout: Checkout,
  since: string,
  subjects: readonly string[] = [],
): Promise<WorkingState> {
  const options = { cwd: checkout.top, signal: AbortSignal.timeout(TIMEOUT_MS) };
  // Git exits with 128 where there is no commit yet.
  const forHistory = { ...options, accepts: [128] };
  const status = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"];
  const log = ["log", "-z", "--name-only", "--format=%x01%s", "--no-show-signature", "--first-parent", "--no-merges"];
  const [listed, local, logged] = await Promise.all([
    runGit(status, options),
    gitText(["rev-list", "--boundary", `-${MAX_UNPUSHED}`, "HEAD", "--not", "--remotes", "--"], forHistory),
    subjects.length === 0 ? "" : runGit([...log, "--no-renames", "-30", `--since=${since}`], forHistory),
  ]);
  const fields = (text: string): string[] => text.split("\0").filter(Boolean);
  const changes = fields(listed.toString());
  const commits = logged.toString().split("\x01").map(fields);
  const committed = commits.flatMap(([subject = "", ...files]) => (subjects.includes(subject) ? files : []));
  const paths = (isDeleted: boolean): string[] =>
    changes.filter((line) => line.slice(0, 2).includes("D") === isDeleted).map((line) => line.slice(3));
  // The commits at which the list stopped come last, each after a minus.
  const unpushed = local.split("\n").findIndex((line) => line.startsWith("-"));
  return {
    branch: currentBranch(checkout),
    underWay: operationUnderWay(checkout),
    unpushed: unpushed < MAX_UNPUSHED ? Math.max(0, unpushed) : 0,
    conflicted: changes.flatMap((line) => (/^(?:U.|.U|AA|DD)/.test(line) ? line.slice(3) : [])),
    uncommitted: paths(false),
    deleted: paths(true),
    committed: [...new Set(committed.map((file) => file.trimStart()))],
  };
}
