import type { Invocation } from "../../cli/invocation.js";
import { type Paint, print, printable, widthOf } from "../../cli/terminal.js";
import { idLabel } from "../../task/rules/todo-ids.js";
import { joinLines, oneLine } from "../../text/lines.js";
import { shellWord } from "../../text/shell-word.js";
import { localTime } from "../../text/time.js";
import { outputExcerpt } from "../../trail/rules/run-output.js";
import type { RunEvent, StepName } from "../events.js";
import type { RunMessages } from "../messages/index.js";

const SHOWN_OUTPUT = 400;
/** The key of the live line that belongs to no step. */
const RECHECK = 0;

/** Prints a line for each thing that happens. On a terminal, a live line for each step under way follows them. */
export class ProgressView {
  readonly #say: RunMessages;
  readonly #paint: Paint;
  readonly #timer: NodeJS.Timeout | undefined;
  readonly #live = new Map<number, { label: string; since: number; doing: string }>();
  #drawn = 0;

  constructor({ paint }: Invocation, say: RunMessages) {
    this.#say = say;
    this.#paint = paint;
    const isLive = process.stdout.isTTY && process.env.TERM !== "dumb";
    this.#timer = isLive ? setInterval(() => this.redraw(), 250).unref() : undefined;
  }

  show(event: RunEvent): void {
    this.#follow(event);
    const line = this.#lineFor(event);
    if (line) this.redraw(`${this.#paint.dim(clockTime(new Date()))} ${line}`);
  }

  close(): void {
    this.#live.clear();
    this.redraw();
    clearInterval(this.#timer);
  }

  #follow(event: RunEvent): void {
    const doing = (id: number, text: string): unknown => Object.assign(this.#live.get(id) ?? {}, { doing: text });
    if (event.type === "attempt_started")
      this.#live.set(event.step.id, { label: labelOf(event.step, 40), since: Date.now(), doing: "" });
    if (event.type === "agent_active") doing(event.step.id, event.text);
    if (event.type === "check_started") doing(event.step.id, `$ ${event.check}`);
    if (event.type === "rate_limited")
      doing(event.step.id, this.#say.progress.rateLimited(clockTime(new Date(event.until))));
    if (event.type === "step_ended") this.#live.delete(event.step.id);
    if (event.type === "recheck_started")
      this.#live.set(RECHECK, { label: this.#say.progress.rechecking, since: Date.now(), doing: `$ ${event.check}` });
    if (event.type === "recheck_ended") this.#live.delete(RECHECK);
  }

  #lineFor(event: RunEvent): string | undefined {
    const { progress, outcomes } = this.#say;
    const { green, red, yellow, dim } = this.#paint;
    const below = (text?: string): string | undefined =>
      text ? dim(printable(outputExcerpt(text, SHOWN_OUTPUT)).replace(/^/gm, "         ")) : undefined;
    const about = (step: StepName, word: string): string => `${word}  ${printable(labelOf(step, 100))}`;
    switch (event.type) {
      case "run_started":
        return printable(progress.logs(event.logs));
      case "attempt_started":
        return this.#timer ? undefined : about(event.step, progress.attempt(event.attempt));
      case "attempt_failed":
        return joinLines(`${about(event.step, red(progress.failed))}: ${event.reason}`, below(event.output));
      case "rate_limited":
        return about(event.step, `${yellow(progress.rateLimited(clockTime(new Date(event.until))))} ${event.reason}`);
      case "merge_conflicted":
        return about(event.step, yellow(progress.conflict));
      case "step_ended": {
        const colour = event.outcome === "verified" ? green : event.outcome === "blocked" ? red : yellow;
        const setAside =
          event.patch && progress[event.outcome === "interrupted" ? "kept" : "setAside"](shellWord(event.patch));
        const edited = event.edited_tests && progress.editedTests(event.edited_tests);
        return joinLines(
          about(event.step, colour(outcomes[event.outcome])),
          below(joinLines(event.reason, setAside, edited, event.uncommitted)),
        );
      }
      case "changes_recovered":
        return printable(progress[event.step_id ? "kept" : "recovered"](shellWord(event.patch)));
      case "waiting_for_others":
        return progress.waitingForOthers;
      case "recheck_ended": {
        const what = printable(oneLine(`${event.steps.map((id) => `#${id}`).join(", ")}  ${event.check}`, 150));
        return event.passed ? undefined : joinLines(`${red(progress.broken)}  ${what}`, below(event.output));
      }
      default:
        return undefined;
    }
  }

  /** Prints `line` above the live ones. */
  redraw(line?: string): void {
    const { stdout } = process;
    if (this.#drawn > 0) stdout.write(`\r\x1b[${this.#drawn}A\x1b[J`);
    if (line) print(line);
    // A line that wrapped, or scrolled out of sight, could not be erased.
    const shown = this.#timer ? [...this.#live.values()].slice(0, Math.max(1, (stdout.rows || 24) - 2)) : [];
    for (const { label, since, doing } of shown) {
      const time = this.#say.duration(Date.now() - since).padStart(8);
      print(this.#paint.cyan(fitted(printable(`${time} ${label}  ${oneLine(doing)}`), (stdout.columns || 80) - 1)));
    }
    this.#drawn = shown.length;
  }
}

function labelOf(step: StepName, max: number): string {
  return `${idLabel(step)} ${oneLine(step.content, max)}`;
}

function clockTime(date: Date): string {
  return localTime(date).slice(11, 19);
}

function fitted(text: string, columns: number): string {
  let width = 0;
  return [...text]
    .filter((character) => {
      width += widthOf(character);
      return width <= columns;
    })
    .join("");
}
