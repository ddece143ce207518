import type { LanguageModelMiddleware } from "ai";
import { onResponse, type Request } from "../adapters/ai-sdk-parts.js";
import { isContextOverflow } from "./model-errors.js";

type Prompt = Request["prompt"];

/** A cut goes far enough to last a while, because each one costs the provider's prompt cache. */
const KEPT_SHARE = 0.4;

/** Leaves a conversation's oldest messages out of its requests once it outgrows a limit. */
export class Trimmer {
  readonly #limit: number;
  /** How many messages are left out, not counting system messages. */
  #dropped = 0;
  #everCut = false;
  /** How many messages the last request covered, and its size as the provider counted it. */
  #last = { length: 0, tokens: 0 };

  /** `limit` is in tokens. */
  constructor(limit: number) {
    this.#limit = limit;
  }

  /** `notice` stands in for what is left out, and `onCut` hears of each cut before the request is made. */
  middleware(notice: string, onCut?: () => Promise<void>): LanguageModelMiddleware[] {
    const send = async <T>(
      params: Request,
      next: (trimmed: Request) => PromiseLike<T>,
      refusal?: unknown,
    ): Promise<T> => {
      const cut = this.#fit(params.prompt, refusal !== undefined);
      if (refusal && !cut) throw refusal;
      if (cut) await onCut?.();
      try {
        return await next({ ...params, prompt: this.#apply(params.prompt, notice) });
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
    this.#everCut = true;
    return true;
  }

  #apply(prompt: Prompt, notice: string): Prompt {
    if (!this.#everCut) return prompt;
    const system = prompt.filter(({ role }) => role === "system");
    const kept = prompt.filter(({ role }) => role !== "system").slice(this.#dropped);
    return [...system, { role: "user", content: [{ type: "text", text: notice }] }, ...kept];
  }
}

/** About four bytes a token holds for English, code and Chinese alike, closely enough for what is not yet counted. */
function estimate(message: Prompt[number]): number {
  return Buffer.byteLength(JSON.stringify(message.content)) / 4;
}
