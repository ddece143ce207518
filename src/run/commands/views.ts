import type { Invocation } from "../../cli/invocation.js";
import { printable } from "../../cli/terminal.js";
import { checkLines } from "../../proof/commands/verify.js";
import { checksOf } from "../../proof/verify.js";
import { isFinished } from "../../task/rules/todo.js";
import { idLabel } from "../../task/rules/todo-ids.js";
import { joinLines, oneLine } from "../../text/lines.js";
import { shellWord } from "../../text/shell-word.js";
import type { RunEnded } from "../events.js";
import type { RunMessages } from "../messages/index.js";
import type { Proposal, RunOptions } from "../prepare.js";
import { checkOf } from "../rules/consent.js";
import { brokenSteps } from "../rules/next-step.js";
import { SUMMARY_OUTCOMES } from "../rules/outcome.js";
import { piecesOf } from "../rules/pieces.js";

const LISTED = 20;

const some = (items: readonly string[]): string[] =>
  items.length > LISTED ? [...items.slice(0, LISTED), "…"] : [...items];

/** A person consents to this text, so every check is in it, whole. */
export function proposalView(
  { paint }: Invocation,
  { proposal: say, duration }: RunMessages,
  proposal: Proposal,
): string {
  const { task, consent, home, checkout, warnings, options } = proposal;
  const { agent, attempts, stepTimeoutMs, maxTimeMs, maxCostUsd } = options;
  const open = [...task.todos.filter((todo) => !isFinished(todo) && todo.status !== "blocked"), ...brokenSteps(task)];
  const checks = checksOf(task, home).map(checkLines);
  if (consent.fallback) checks.push(printable(`  ${say.fallback}  ${consent.fallback}`));
  const pieces = piecesOf(task.todos)
    .map(({ title, steps }) => ({ title, steps: steps.filter((step) => open.includes(step)) }))
    .filter(({ steps }) => steps.length > 0);
  const groups = pieces.filter(({ steps }) => steps.length > 1);
  const unchecked = pieces.flatMap(({ steps }) =>
    steps.some((todo) => checkOf(todo, consent)) ? [] : steps.map(idLabel),
  );
  const cautions = [
    ...warnings,
    unchecked.length > 0 && say.unchecked(some(unchecked)),
    !checkout && say.noGit,
    agent.headless?.permissionHint && agent.args.length === 0 && say.permissions(agent.headless.permissionHint),
  ];
  const command = [agent.name, ...agent.args.map(shellWord)].join(" ");
  const cost = agent.headless?.reportsCost ? maxCostUsd : undefined;
  return joinLines(
    paint.bold(printable(say.heading(oneLine(task.title), open.length, command))),
    groups.length > 0 && say.pieces(pieces.length),
    ...groups.map(({ title, steps }) => printable(`  ${steps.map(idLabel).join(", ")}  ${oneLine(title, 80)}`)),
    checks.length > 0 && printable(say.checks(home, !!checkout)),
    ...checks,
    say.bounds(attempts, duration(stepTimeoutMs), duration(maxTimeMs), cost),
    ...cautions.map((line) => line && paint.yellow(printable(line))),
  );
}

/** Such as `7 verified; 1 blocked (#5); 2 still to do (#6, #9)`. */
export function tally({ outcomes, summary }: RunMessages, { steps }: RunEnded): string {
  const parts = SUMMARY_OUTCOMES.filter((outcome) => steps[outcome].length > 0).map((outcome) => {
    const ids = outcome === "verified" ? "" : ` (${some(steps[outcome].map((id) => `#${id}`)).join(", ")})`;
    return `${steps[outcome].length} ${outcomes[outcome]}${ids}`;
  });
  return parts.join("; ") || summary.nothing;
}

export function summaryView({ paint }: Invocation, say: RunMessages, ended: RunEnded, { agent }: RunOptions): string {
  const { report, stopped, steps, cost_usd, exit_code } = ended;
  const [blocked] = steps.blocked;
  const canGoOn = stopped !== undefined || steps.failing.length + steps.needs_consent.length > 0;
  const closing = joinLines(
    stopped && paint.yellow(printable(joinLines(say.summary.stopped[stopped.reason], stopped.detail))),
    (stopped?.reason === "permission" || (stopped?.reason === "no_progress" && agent.args.length === 0)) &&
      agent.headless?.permissionHint &&
      say.proposal.permissions(agent.headless.permissionHint),
    paint.bold(exit_code === 0 ? paint.green(tally(say, ended)) : tally(say, ended)),
    !!cost_usd && say.summary.cost(cost_usd.toFixed(2)),
    ended.missing_packages.length > 0 && paint.yellow(printable(say.summary.missingPackages(ended.missing_packages))),
    canGoOn && say.summary.goOn,
    blocked !== undefined && say.summary.unblock(blocked),
  );
  return `\n${printable(report)}\n${closing}`;
}
