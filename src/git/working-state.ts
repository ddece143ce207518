import type { Checkout } from "./checkout.js";
import { runGit } from "./git.js";

export interface WorkingState {
  branch?: string;
  /** Paths from the top of the checkout. */
  uncommitted: string[];
  deleted: string[];
  /** Those of the commits that were asked for, newest first. */
  committed: string[];
}

const TIMEOUT_MS = 2500;

/** Rejects if git is missing, fails or is slow. */
export async function workingState(
  { top }: Checkout,
  since: string,
  subjects: readonly string[] = [],
): Promise<WorkingState> {
  const options = { cwd: top, signal: AbortSignal.timeout(TIMEOUT_MS) };
  const fields = (output: Buffer): string[] => output.toString().split("\0").filter(Boolean);
  const [status, log] = await Promise.all([
    runGit(
      ["status", "--porcelain", "-z", "--branch", "--no-ahead-behind", "--no-renames", "--untracked-files=all"],
      options,
    ),
    // It exits with 128 where there is no commit yet.
    runGit(
      [
        "log",
        "-z",
        "--name-only",
        "--format=%x01%s",
        "--no-renames",
        "--no-show-signature",
        "--first-parent",
        "--no-merges",
        "-30",
        `--since=${since}`,
      ],
      { ...options, accepts: [128] },
    ),
  ]);
  const [head = "", ...changes] = fields(status);
  const commits = log
    .toString()
    .split("\x01")
    .map((commit) => commit.split("\0").filter(Boolean));
  const paths = (isDeleted: boolean): string[] =>
    changes.filter((line) => line.slice(0, 2).includes("D") === isDeleted).map((line) => line.slice(3));
  return {
    branch: /^## (?:No commits yet on )?(?!HEAD \()(\S+?)(?:\.\.\.|$)/.exec(head)?.[1],
    uncommitted: paths(false),
    deleted: paths(true),
    committed: [
      ...new Set(
        commits.flatMap(([subject = "", ...files]) =>
          subjects.includes(subject) ? files.map((file) => file.trimStart()) : [],
        ),
      ),
    ],
  };
}
