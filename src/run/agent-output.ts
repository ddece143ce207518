import { stripVTControlCharacters } from "node:util";
import type { AgentOutput, Headless } from "../hosts/headless.js";
import { lastLines } from "../text/lines.js";
import { isNotice, type Obstacle, obstacleIn } from "./rules/agent-error.js";

const KEPT = 64 * 1024;
/** A longer line is a tool's result, which says nothing that a run needs. */
const MAX_LINE = 4 * 1024 * 1024;
/** Only these are searched for a cause, since earlier ones may quote the project's own errors. */
const LAST_WORDS = 5;
const LINES_OF_A_NOTICE = 2;

type Stream = "stdout" | "stderr";

/** Takes in what an agent prints, in bounded memory, and says what came of its turn. */
export class AgentOutputReader {
  /** Whether the host has printed any of its JSON, as it does once it has started. */
  hasStarted = false;
  wasDenied = false;
  wasCutOff = false;
  isTurnOver = false;
  costUsd: number | undefined;
  /** The last error that the host has not recovered from. */
  error: { text: string; obstacle?: Obstacle } | undefined;

  readonly #headless: Headless | undefined;
  readonly #onActivity: (text: string) => void;
  readonly #unfinished = { stdout: "", stderr: "" };
  #log = "";
  #plain = "";
  #plainStdout = "";
  #reply: string | undefined;
  #isInReply = false;
  #isBeingEnded = false;
  #limitEndsAt: number | undefined;

  constructor(headless: Headless | undefined, onActivity: (text: string) => void) {
    this.#headless = headless;
    this.#onActivity = onActivity;
  }

  add(text: string, stream: Stream): void {
    const begun = this.#unfinished[stream];
    const lines = text.split(/\r\n?|\n/);
    lines[0] = begun.length > MAX_LINE ? begun : begun + lines[0];
    this.#unfinished[stream] = lines.pop() ?? "";
    for (const line of lines) if (line.length <= MAX_LINE && line.trim() !== "") this.#readLine(line, stream);
    [this.#log, this.#plain] = [lastLines(this.#log, KEPT), lastLines(this.#plain, KEPT)];
    this.#plainStdout = lastLines(this.#plainStdout, KEPT);
  }

  /** From here on only the cost counts, since its complaint at being ended would hide the cause. */
  ignoreFarewell(): void {
    this.#isBeingEnded = true;
  }

  /** Returns the log. */
  end(): string {
    for (const stream of ["stdout", "stderr"] as const) this.add("\n", stream);
    return `${this.#log.trimStart()}\n`;
  }

  get lastMessage(): string {
    return this.#reply ?? this.#plainStdout.trim();
  }

  lastWords(hasFailed: boolean): string {
    return (hasFailed ? this.error?.text : this.#reply) ?? this.#lastPlainLines(LAST_WORDS);
  }

  /** Whether it ended on a provider's refusal that it passed on as if it were a reply. */
  endsInNotice(): boolean {
    return isNotice(this.#reply ?? this.#lastPlainLines(LINES_OF_A_NOTICE));
  }

  /** What `words` and the host's fields say of an agent that has ended in an error. */
  obstacle(words: string, code = 0): Obstacle {
    const now = new Date();
    const reported = this.error?.obstacle ?? this.#headless?.obstacleOfExit?.(code);
    if (!this.#limitEndsAt || (reported && reported.kind !== "rate_limit")) return obstacleIn(words, now, reported);
    return { kind: "rate_limit", retryInMs: this.#limitEndsAt - now.getTime() };
  }

  #lastPlainLines(count: number): string {
    return this.#plain.trim().split("\n").slice(-count).join("\n");
  }

  #readLine(line: string, stream: Stream): void {
    const outputs = stream === "stdout" ? this.#translate(line) : this.#headless?.readLog?.(line);
    this.hasStarted ||= outputs !== undefined;
    for (const output of outputs ?? []) this.#take(output);
    if (outputs || this.#isBeingEnded) return;
    const text = stripVTControlCharacters(line);
    this.#plain += `\n${text}`;
    if (stream === "stdout") this.#plainStdout += `\n${text}`;
    this.#note(text);
  }

  #translate(line: string): AgentOutput[] | undefined {
    try {
      return this.#headless?.read(JSON.parse(line) as never);
    } catch (error) {
      // A host's warnings and its usage text are plain lines, and a line of JSON may have a shape that is not known.
      if (error instanceof SyntaxError || error instanceof TypeError) return undefined;
      throw error;
    }
  }

  #take(output: AgentOutput): void {
    if (this.#isBeingEnded && !("usd" in output)) return;
    switch (output.type) {
      case "cost":
        this.costUsd = (this.costUsd ?? 0) + output.usd;
        break;
      case "total_cost":
        this.costUsd = output.usd;
        break;
      case "limit_ends":
        this.#limitEndsAt = output.at;
        break;
      case "cut_off":
        this.wasCutOff = true;
        break;
      case "turn":
        this.isTurnOver = output.isOver;
        break;
      case "denial":
        this.wasDenied = true;
        this.#note(`denied: ${output.text}`);
        break;
      default: {
        const continues = output.type === "fragment" && this.#isInReply;
        this.error = output.type === "error" ? output : undefined;
        if (output.type === "reply" || output.type === "fragment")
          this.#reply = lastLines((continues ? this.#reply : "") + output.text, KEPT);
        this.#note(output.text, continues);
        this.#isInReply = output.type === "fragment";
      }
    }
  }

  #note(text: string, continues = false): void {
    this.#log += continues ? text : `\n${text}`;
    this.#onActivity((continues && this.#reply) || text);
  }
}
