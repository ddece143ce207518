import type { Checkout } from "./checkout.js";
import { runGit } from "./git.js";

export interface WorkingState {
  branch?: string;
  /** The commits that its upstream lacks. */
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

/** Rejects if git is missing, fails or is slow. */
export async function workingState(
  { top }: Checkout,
  since: string,
  subjects: readonly string[] = [],
): Promise<WorkingState> {
  const options = { cwd: top, signal: AbortSignal.timeout(TIMEOUT_MS) };
  const status = ["status", "--porcelain", "-z", "--branch", "--ahead-behind", "--untracked-files=all"];
  const log = ["log", "-z", "--name-only", "--format=%x01%s", "--no-show-signature", "--first-parent", "--no-merges"];
  const [listed, logged] = await Promise.all([
    runGit([...status, "--no-renames"], options),
    // It exits with 128 where there is no commit yet.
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
  return {
    branch: /^## (?:No commits yet on )?(?!HEAD \()(\S+?)(?:\.\.\.|$)/.exec(head)?.[1],
    unpushed: Number(/ \[ahead (\d+)/.exec(head)?.[1] ?? 0),
    conflicted: changes.flatMap((line) => (/^(?:U.|.U|AA|DD)/.test(line) ? line.slice(3) : [])),
    uncommitted: paths(false),
    deleted: paths(true),
    committed: [...new Set(committed.map((file) => file.trimStart()))],
  };
}
