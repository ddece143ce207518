import { type Checkout, operationUnderWay } from "./checkout.js";
import { runGit } from "./git.js";

export interface WorkingState {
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
  const status = ["status", "--porcelain", "-z", "--branch", "--no-ahead-behind", "--untracked-files=all"];
  const log = ["log", "-z", "--name-only", "--format=%x01%s", "--no-show-signature", "--first-parent", "--no-merges"];
  const [listed, local, logged] = await Promise.all([
    runGit([...status, "--no-renames"], options),
    // These exit with 128 where there is no commit yet.
    runGit(["rev-list", "--boundary", `-${MAX_UNPUSHED}`, "HEAD", "--not", "--remotes", "--"], {
      ...options,
      accepts: [128],
    }),
    subjects.length === 0
      ? ""
      : runGit([...log, "--no-renames", "-30", `--since=${since}`], { ...options, accepts: [128] }),
  ]);
  const fields = (text: string): string[] => text.split("\0").filter(Boolean);
  const [head = "", ...changes] = fields(listed.toString());
  const commits = logged.toString().split("\x01").map(fields);
  const committed = commits.flatMap(([subject = "", ...files]) => (subjects.includes(subject) ? files : []));
  const paths = (isDeleted: boolean): string[] =>
    changes.filter((line) => line.slice(0, 2).includes("D") === isDeleted).map((line) => line.slice(3));
  // The commits at which the list stopped come last, each after a minus.
  const unpushed = local
    .toString()
    .split("\n")
    .findIndex((line) => line.startsWith("-"));
  return {
    branch: /^## (?:No commits yet on )?(?!HEAD \()(\S+?)(?:\.\.\.|$)/.exec(head)?.[1],
    underWay: operationUnderWay(checkout),
    unpushed: unpushed < MAX_UNPUSHED ? Math.max(0, unpushed) : 0,
    conflicted: changes.flatMap((line) => (/^(?:U.|.U|AA|DD)/.test(line) ? line.slice(3) : [])),
    uncommitted: paths(false),
    deleted: paths(true),
    committed: [...new Set(committed.map((file) => file.trimStart()))],
  };
}
