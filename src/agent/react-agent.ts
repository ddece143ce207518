import type { generateText, LanguageModel, ModelMessage, streamText, ToolSet, wrapLanguageModel } from "ai";
import { withoutStaleThinking } from "../adapters/ai-sdk-prompt.js";
import type { AdapterOptions } from "../adapters/options.js";
import type { SdkModel, SdkTool } from "../adapters/peer-types.js";
import { chooseLanguage } from "../config/locale.js";
import { languageField } from "../config/rules/config.js";
import { describeError } from "../errors/errors.js";
import { hasCode } from "../errors/expected.js";
import { MESSAGES } from "../messages/index.js";
import { integer, readFields } from "../schema/fields.js";
import { joinLines } from "../text/lines.js";
import type { Workspace } from "../workspace/workspace.js";
import type { Config } from "./config.js";
import { Conversation } from "./conversation.js";
import { AGENT_MESSAGES, type AgentMessages } from "./messages.js";
import { type AiPackage, explainModelError } from "./model-errors.js";
import { type TaskKeeper, todoWriteKeeper, workspaceKeeper } from "./task-keeper.js";
import { TodoWriteTool } from "./todo-write.js";
import { ToolRegistry } from "./tool-registry.js";
import { Trimmer } from "./trimmer.js";

export interface ReActAgentOptions extends Pick<AdapterOptions, "toolKinds"> {
  name: string;
  /** Any AI SDK model, or the id of one. */
  llm: SdkModel | string;
  toolRegistry?: ToolRegistry;
  config?: Config;
  /** Replaces the default system prompt. */
  systemPrompt?: string;
  /** Brings the three workspace tools and all of supervision, in TodoWrite's place. */
  workspace?: Workspace;
  /** Defaults to the agent's name, so a new agent with that name goes on with its task. */
  session?: string;
}

export type Progress =
  /** The next piece of what the model says. */
  | { type: "text"; text: string }
  | { type: "tool_call"; name: string; input: unknown }
  | { type: "tool_result"; name: string; output: unknown }
  | { type: "tool_error"; name: string; message: string }
  | { type: "done"; text: string };

const TRIM_AT = 0.8;
const CHECKED = { maxSteps: integer(1), contextWindow: integer(1), language: languageField };
const ANSWERS = ["tool-result", "tool-error"];

type Settings = Parameters<typeof generateText<ToolSet>>[0] & Parameters<typeof streamText<ToolSet>>[0];
/** AI SDK 7 has all of a run's messages in `responseMessages`, and 6 in `response`. */
type Result = {
  text: Awaitable<string>;
  steps: Awaitable<{ content: { type: string; toolCallId?: string; toolName?: string }[] }[]>;
  response: Awaitable<{ messages: ModelMessage[] }>;
  responseMessages?: Awaitable<ModelMessage[]>;
};
type Model = ReturnType<typeof wrapLanguageModel>;
type Awaitable<T> = T | PromiseLike<T>;

/** An agent that reasons and acts in the AI SDK's loop, and does not lose its task. */
export class ReActAgent {
  readonly name: string;
  readonly toolRegistry: ToolRegistry;
  readonly #options: ReActAgentOptions;
  readonly #say: AgentMessages;
  readonly #keeper: TaskKeeper | undefined;
  readonly #trimmer: Trimmer;
  readonly #maxSteps: number;
  readonly #conversation: Conversation;
  readonly #staleThinking = withoutStaleThinking();
  #running = false;

  constructor(options: ReActAgentOptions) {
    const { name, toolRegistry = new ToolRegistry(), config = {}, workspace, session = name, toolKinds } = options;
    const { maxSteps, contextWindow, language } = readFields(CHECKED, { ...config }, "config.").values;
    const limit = (contextWindow ?? 128_000) * TRIM_AT;
    this.name = name;
    this.toolRegistry = toolRegistry;
    this.#options = options;
    this.#say = AGENT_MESSAGES[language ?? chooseLanguage(process.env)];
    this.#maxSteps = maxSteps ?? 100;
    this.#trimmer = new Trimmer(limit, this.#say);
    this.#conversation = new Conversation(this.#say);
    this.#keeper = workspace
      ? workspaceKeeper({ workspace, session, toolKinds, language, contextWindow: limit })
      : todoWriteKeeper(toolRegistry, config);
  }

  /** Works on `prompt` until the model stops, and returns its last words. The conversation goes on at the next call. */
  async run(prompt: string, { signal }: { signal?: AbortSignal } = {}): Promise<string> {
    let text = "";
    for await (const progress of this.#converse(prompt, false, signal))
      if (progress.type === "done") text = progress.text;
    return text;
  }

  /** As `run`, telling of each thing as it happens. Leaving the loop early stops the agent. */
  stream(prompt: string, { signal }: { signal?: AbortSignal } = {}): AsyncIterable<Progress> {
    return this.#converse(prompt, true, signal);
  }

  async *#converse(request: string, streamed: boolean, signal?: AbortSignal): AsyncGenerator<Progress> {
    // An optional peer, loaded only now so that we can say how to install it.
    const ai = await import("ai").catch((cause: unknown) => {
      throw hasCode(cause, "ERR_MODULE_NOT_FOUND") ? new Error(this.#say.needsAiPackage, { cause }) : cause;
    });
    if (this.#running) throw new Error(this.#say.busy);
    this.#running = true;
    const leaving = new AbortController();
    const abortSignal = AbortSignal.any([leaving.signal, ...(signal ? [signal] : [])]);
    try {
      const conversation = this.#conversation;
      conversation.requests.push(request);
      let text = "";
      let stepsLeft = this.#maxSteps;
      for (let prompt: string | undefined = request; prompt !== undefined; ) {
        const messages = conversation.continueWith(prompt, this.#trimmer.forget());
        const settings = this.#settings(ai, messages, stepsLeft, abortSignal);
        const result: Result = streamed ? yield* streamProgress(ai, settings) : await ai.generateText(settings);

        const steps = await result.steps;
        const calls = steps.at(-1)?.content.filter((part) => part.type.startsWith("tool-")) ?? [];
        const unanswered = calls.find(
          (call) =>
            call.type === "tool-call" &&
            !calls.some((part) => ANSWERS.includes(part.type) && part.toolCallId === call.toolCallId),
        );
        if (unanswered) throw new Error(this.#say.unanswered(unanswered.toolName ?? ""));
        conversation.keep([...messages, ...((await result.responseMessages) ?? (await result.response).messages)]);
        stepsLeft -= steps.length;
        if (stepsLeft <= 0 && calls.length > 0) throw new Error(this.#say.outOfSteps(this.#maxSteps));

        // A model that only answers the stop reminder has given its real reply before it.
        text = joinLines(steps.length === 1 && text, await result.text);
        prompt = stepsLeft > 0 ? await this.#keeper?.keepGoing?.(text) : undefined;
      }
      conversation.requests = [];
      yield { type: "done", text };
    } catch (error) {
      throw explainModelError(ai, error, this.#say);
    } finally {
      leaving.abort();
      this.#running = false;
    }
  }

  #settings(ai: AiPackage, messages: ModelMessage[], maxSteps: number, abortSignal: AbortSignal): Settings {
    const { llm, systemPrompt = this.#say.system(this.name), config } = this.#options;
    const registered = this.toolRegistry.names().map((name) => [name, this.toolRegistry.get(name)] as const);
    const own: ToolSet = Object.fromEntries(
      registered.filter((entry): entry is [string, SdkTool] => !(entry[1] instanceof TodoWriteTool)),
    );
    return {
      model: llm as LanguageModel,
      system: systemPrompt,
      messages,
      tools: this.#conversation.watching(this.#keeper?.tools(own, ai.jsonSchema) ?? own),
      stopWhen: ai.stepCountIs(maxSteps),
      maxRetries: config?.maxRetries,
      abortSignal,
      prepareStep: (step) => {
        // If this request fails, the steps before it are still part of the conversation.
        this.#conversation.keep(step.messages);
        // Outermost first: the saved task is added to what is left after trimming.
        const trimming = this.#trimmer.middleware(this.#conversation.requests, this.#keeper?.historyWasTrimmed);
        const middleware = [...trimming, ...(this.#keeper ? [this.#keeper.middleware(own)] : []), this.#staleThinking];
        // By now the SDK has turned whatever `llm` was into a model of its own version.
        return { model: ai.wrapLanguageModel({ model: step.model as Model, middleware }) };
      },
    };
  }
}

async function* streamProgress(ai: AiPackage, settings: Settings): AsyncGenerator<Progress, Result> {
  // Errors come through the stream, and would otherwise be printed as well.
  const result = ai.streamText({ ...settings, onError: () => undefined });
  for await (const part of result.fullStream) {
    if (part.type === "text-delta") yield { type: "text", text: part.text };
    else if (part.type === "tool-call") yield { type: "tool_call", name: part.toolName, input: part.input };
    else if (part.type === "tool-result" && !part.preliminary)
      yield { type: "tool_result", name: part.toolName, output: part.output };
    else if (part.type === "tool-error")
      yield { type: "tool_error", name: part.toolName, message: describeError(part.error, MESSAGES.en) };
    else if (part.type === "error") throw part.error;
  }
  settings.abortSignal?.throwIfAborted();
  return result;
}
