import type { ModelMessage, Tool, ToolSet } from "ai";
import { oneLine } from "../text/lines.js";
import type { AgentMessages } from "./messages.js";

/** An agent's history, kept fit to send however a run ends. */
export class Conversation {
  /** What the user has asked since the last run that finished. */
  requests: string[] = [];
  readonly #say: AgentMessages;
  #messages: ModelMessage[] = [];
  /** Calls that were begun in a step which is not yet part of the history. */
  #begun: string[] = [];

  constructor(say: AgentMessages) {
    this.#say = say;
  }

  /** The messages for a new round: the history less its first `forgotten`, then `prompt`. */
  continueWith(prompt: string, forgotten: number): ModelMessage[] {
    // A step that was cut short has no results to show, but the model must not take its calls for never made. And some
    // providers take the user's next message only after one of the model's.
    const isUnanswered = this.#messages.length > 0 && this.#messages.at(-1)?.role !== "assistant";
    const content = this.#begun.length > 0 ? this.#say.interrupted(this.#begun) : isUnanswered && this.#say.stopped;
    const interrupted: ModelMessage[] = content ? [{ role: "assistant", content }] : [];
    this.keep([...this.#messages.slice(forgotten), ...interrupted, { role: "user", content: prompt }]);
    return [...this.#messages];
  }

  /** `messages` is the whole history, up to the end of a step. */
  keep(messages: readonly ModelMessage[]): void {
    this.#messages = [...messages];
    this.#begun = [];
  }

  /** The same tools, which tell this when they are called. */
  watching(tools: ToolSet): ToolSet {
    const watched = Object.entries(tools).map(([name, tool]) => {
      const execute: Tool["execute"] = (input, options) => {
        this.#begun.push(`${name} ${oneLine(JSON.stringify(input) ?? "", 200)}`);
        return tool.execute?.(input, options);
      };
      return [name, tool.execute ? { ...tool, execute } : tool];
    });
    return Object.fromEntries(watched);
  }
}
