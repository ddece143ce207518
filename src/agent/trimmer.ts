import type { LanguageModelMiddleware } from "ai";
import { onResponse } from "../adapters/ai-sdk-middleware.js";
import type { Request } from "../adapters/ai-sdk-prompt.js";
import { truncate } from "../text/lines.js";
import type { AgentMessages } from "./messages.js";
import { isContextOverflow } from "./model-errors.js";

type Prompt = Request["prompt"];

/** A cut goes far enough to last a while, because each one costs the provider's prompt cache. */
const KEPT_SHARE = 0.4;
const MIN_RESULT = 2000;
const MAX_QUOTED_REQUEST = 4000;

/** Leaves a conversation's oldest messages out of its requests once it outgrows a limit. */
export class Trimmer {
  readonly #limit: number;
  readonly #say: AgentMessages;
  /** In characters. To begin with, about half of the limit. */
  #maxResult: number;
  /** How many messages are left out, not counting system messages. */
  #dropped = 0;
  /** What stands for them. It is written at a cut, and stays as it is until the next, like the rest of the request. */
  #opening: string | undefined;
  /** How many messages the last request covered, and its size as the provider counted it. */
  #last = { length: 0, tokens: 0 };

  /** `limit` is in tokens. */
  constructor(limit: number, say: AgentMessages) {
    this.#limit = limit;
    this.#say = say;
    this.#maxResult = limit * 2;
  }

  /** `requests` are repeated if they are among what is left out. `onCut` hears of each cut before the request is made. */
  middleware(requests: readonly string[], onCut?: () => Promise<void>): LanguageModelMiddleware[] {
    const send = async <T>(
      params: Request,
      next: (trimmed: Request) => PromiseLike<T>,
      refusal?: unknown,
    ): Promise<T> => {
      const cut = this.#fit(this.#shortened(params.prompt), refusal !== undefined);
      if (refusal && !cut) {
        // Only the last exchange is left, so its results have to give.
        if (this.#maxResult <= MIN_RESULT || params.prompt.at(-1)?.role !== "tool") throw refusal;
        this.#maxResult = Math.min(this.#maxResult, JSON.stringify(params.prompt.at(-1)).length) / 2;
      }
      if (cut) {
        this.#opening = this.#say.trimmed(this.#leftOut(requests, params.prompt));
        await onCut?.();
      }
      try {
        return await next({ ...params, prompt: this.#apply(this.#shortened(params.prompt)) });
      } catch (error) {
        // The model's real window may be smaller than the configured one.
        if (isContextOverflow(error)) return send(params, next, error);
        throw error;
      }
    };
    return [
      onResponse((_text, usage) => {
        this.#last.tokens = usage.inputTokens.total ?? 0;
      }),
      {
        specificationVersion: "v3",
        wrapGenerate: ({ params, model }) => send(params, (trimmed) => model.doGenerate(trimmed)),
        wrapStream: ({ params, model }) => send(params, (trimmed) => model.doStream(trimmed)),
      },
    ];
  }

  /** For a caller that is about to forget for good the messages that are left out. Returns how many those are. */
  forget(): number {
    const dropped = this.#dropped;
    this.#last.length -= dropped;
    this.#dropped = 0;
    return dropped;
  }

  /** Cuts if the conversation has outgrown the limit, or if `refused` says that it has. Returns whether it cut. */
  #fit(prompt: Prompt, refused: boolean): boolean {
    const messages = prompt.filter(({ role }) => role !== "system");
    const sizes = messages.map((message, index) => (index < this.#dropped ? 0 : estimate(message)));
    const sizeFrom = (start: number): number => sizes.slice(start).reduce((sum, size) => sum + size, 0);
    const tokens = this.#last.tokens > 0 ? this.#last.tokens + sizeFrom(this.#last.length) : sizeFrom(0);
    this.#last = { length: messages.length, tokens: 0 };
    if (tokens <= this.#limit && !refused) return false;

    const allowed = sizeFrom(0) * KEPT_SHARE * Math.min(1, this.#limit / tokens);
    // A tool's result cannot go without the call that asked for it, and the last exchange always stays.
    const starts = [...messages.keys()].filter((index) => index > this.#dropped && messages[index]?.role !== "tool");
    const start = starts.find((index) => sizeFrom(index) <= allowed) ?? starts.at(-1);
    if (start === undefined) return false;
    this.#dropped = start;
    return true;
  }

  #shortened(prompt: Prompt): Prompt {
    return prompt.map((message) => {
      if (message.role !== "tool") return message;
      const content = message.content.map((part) => {
        if (part.type !== "tool-result" || (part.output.type !== "text" && part.output.type !== "json")) return part;
        const text = part.output.type === "text" ? part.output.value : JSON.stringify(part.output.value);
        if (text.length <= this.#maxResult) return part;
        const value = `${truncate(text, Math.floor(this.#maxResult))}\n${this.#say.resultCut}`;
        return { ...part, output: { type: "text" as const, value } };
      });
      return { ...message, content };
    });
  }

  #leftOut(requests: readonly string[], prompt: Prompt): string[] {
    const said = this.#kept(prompt)
      .flatMap((message) => (message.role === "user" ? message.content : []))
      .map((part) => part.type === "text" && part.text);
    return requests
      .filter((request) => !said.includes(request))
      .map((request) => truncate(request, MAX_QUOTED_REQUEST));
  }

  #kept(prompt: Prompt): Prompt {
    return prompt.filter(({ role }) => role !== "system").slice(this.#dropped);
  }

  #apply(prompt: Prompt): Prompt {
    if (this.#opening === undefined) return prompt;
    const system = prompt.filter(({ role }) => role === "system");
    const kept = this.#kept(prompt);
    // Some local models' chat templates refuse two user messages in a row.
    const [own, rest] = kept[0]?.role === "user" ? [kept[0].content, kept.slice(1)] : [[], kept];
    return [...system, { role: "user", content: [{ type: "text", text: `${this.#opening}\n` }, ...own] }, ...rest];
  }
}

/** About four bytes a token holds for English, code and Chinese alike, closely enough for what is not yet counted. */
function estimate(message: Prompt[number]): number {
  return Buffer.byteLength(JSON.stringify(message.content)) / 4;
}
