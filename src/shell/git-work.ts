import type { Outcome } from "../events/agent-event.js";
import { readArguments } from "./flags.js";
import type { SimpleCommand } from "./windows/rough-commands.js";
import { isLiteral } from "./words.js";

// What a shell line did to a repository, or to its pull requests and issues.

export interface Result {
  outcome: Outcome;
  output: string;
}

const COMMIT_REPORT = /^\[[^\]\n]{1,200} ([\da-f]{7,40})\] (.+)$/gm;
const COMMIT_FAILED = /^(?:nothing (?:added )?to commit|no changes added|fatal:|error:)/m;
/** A bare "error:" may be a compiler's, from the same line. */
export const ACTION_FAILED =
  /^(?:fatal:|CONFLICT \(|error: (?:failed to push|could not apply|cannot (?:pull|rebase)|Your local))/m;
const ACTION_DONE = /^ .* -> \S+|up.to.date|^Successfully rebased|^Merge made|^Fast-forward|^https:\/\/\S+$/m;
const GIT_ACTION = /^(?:push|pull|merge|rebase|cherry-pick|revert|stash(?! (?:list|show))|reset .*--hard)(?: |$)/;
const FORGE_ACTION =
  /^(?:pr|mr|issue|release) (?:create|edit|update|comment|note|review|ready|merge|close|reopen)(?: |$)/;

/** The arguments of git from its subcommand on, or none for another program. */
function gitArguments({ words: [name, ...args] }: SimpleCommand): string[] {
  if (name !== "git" || args.includes("--dry-run")) return [];
  return readArguments(args, { valued: "-C -c --git-dir --work-tree", ordered: true }).operands;
}

/** Git's own report says that a commit was made. With `--quiet` there is none, and the exit code has to do. */
export function commitsIn(
  programs: readonly SimpleCommand[],
  { outcome, output }: Result,
): { subject: string; hash?: string }[] {
  const commits = programs.filter((program) => gitArguments(program)[0] === "commit");
  if (commits.length === 0) return [];
  const reported = [...output.matchAll(COMMIT_REPORT)].map(([, hash, subject = ""]) => ({ subject, hash }));
  if (reported.length > 0) return reported;
  if (outcome !== "success" || COMMIT_FAILED.test(output)) return [];

  return commits.flatMap(({ words, source }) => {
    const message = readArguments(words.slice(1), { valued: "-m --message" }).flags.find(({ value }) => value)?.value;
    const subject = message && isLiteral(message) ? message : /<<-? ?\S+\n\s*(.+)/.exec(source)?.[1];
    return subject ? { subject: subject.split("\n")[0] ?? "" } : [];
  });
}

/** The commands that whoever takes over must neither repeat nor take for granted, such as a push or a merge. A command `decides` the line if its failure would be the line's. */
export function actionIn(
  programs: readonly SimpleCommand[],
  { outcome, output }: Result,
  decides: (source: string) => boolean,
): { command: string; outcome: Outcome } | undefined {
  const isAction = (program: SimpleCommand): boolean => {
    const [name = "", ...args] = program.words;
    return /^(?:gh|glab)$/.test(name)
      ? FORGE_ACTION.test(args.join(" "))
      : GIT_ACTION.test(gitArguments(program).join(" "));
  };
  const actions = programs.filter(isAction);
  if (actions.length === 0) return undefined;
  // The text of a pull request is left out.
  const command = actions
    .map(({ source }) => source.replace(/\s+(?:--body|-b|--description)\b.*|\n.*/s, ""))
    .join("; ");
  if (ACTION_FAILED.test(output)) return { command, outcome: "failure" };
  // A line that fails may have done so after the action, and a pipe hides the action's own exit code.
  const isKnown =
    outcome === "failure"
      ? actions.at(-1) === programs.at(-1)
      : ACTION_DONE.test(output) || actions.every(({ source }) => decides(source));
  return { command, outcome: isKnown ? outcome : "unknown" };
}
