import {
  generateText,
  type LanguageModel,
  type ModelMessage,
  stepCountIs,
  streamText,
  type Tool,
  type ToolSet,
  wrapLanguageModel,
} from "ai";
import type { AdapterOptions } from "../adapters/options.js";
import type { Language } from "../core/language.js";
import { chooseLanguage } from "../workspace/locale.js";
import type { Workspace } from "../workspace/workspace.js";
import { AGENT_MESSAGES, type AgentMessages } from "./messages.js";
import { explainModelError } from "./model-errors.js";
import { type TaskKeeper, todoWriteKeeper, workspaceKeeper } from "./task-keeper.js";
import { TodoWriteTool } from "./todo-write.js";
import { ToolRegistry } from "./tool-registry.js";
import { Trimmer } from "./trimmer.js";

export interface Config {
  /** Registers TodoWrite, unless there is a workspace. Defaults to true. */
  todowriteEnabled?: boolean;
  /** Defaults to `memory/todos`. */
  todowritePersistenceDir?: string;
  /** Model requests in one run. Defaults to 100. */
  maxSteps?: number;
  /** Further tries of a request that fails in passing. Defaults to 2. */
  maxRetries?: number;
  /** The model's window, in tokens. Old history is trimmed at 80% of it. Defaults to 128,000. */
  contextWindow?: number;
  /** Defaults to `TASKKEEL_LANGUAGE`, else the locale. TodoWrite speaks Chinese unless this is set. */
  language?: Language;
}

export interface ReActAgentOptions extends Pick<AdapterOptions, "toolKinds"> {
  name: string;
  llm: LanguageModel;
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

type Settings = Parameters<typeof generateText<ToolSet>>[0] & Parameters<typeof streamText<ToolSet>>[0];
/** AI SDK 7 has all of a run's messages in `responseMessages`, and 6 in `response`. */
type Result = {
  text: Awaitable<string>;
  steps: Awaitable<{ toolCalls: unknown[] }[]>;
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
  #history: ModelMessage[] = [];
  #running = false;

  constructor(options: ReActAgentOptions) {
    const { name, toolRegistry = new ToolRegistry(), config = {}, workspace, session = name, toolKinds } = options;
    const {
      todowriteEnabled = true,
      todowritePersistenceDir,
      maxSteps = 100,
      contextWindow = 128_000,
      language,
    } = config;
    this.name = name;
    this.toolRegistry = toolRegistry;
    this.#options = options;
    this.#say = AGENT_MESSAGES[language ?? chooseLanguage(process.env)];
    this.#maxSteps = maxSteps;
    this.#trimmer = new Trimmer(contextWindow * TRIM_AT);

    if (todowriteEnabled && !workspace && !toolRegistry.get("TodoWrite")) {
      toolRegistry.register(new TodoWriteTool({ persistenceDir: todowritePersistenceDir, language }));
    }
    const todoWrite = toolRegistry.get("TodoWrite");
    this.#keeper = workspace
      ? workspaceKeeper({ workspace, session, toolKinds, language, contextWindow: contextWindow * TRIM_AT })
      : todoWrite instanceof TodoWriteTool
        ? todoWriteKeeper(todoWrite)
        : undefined;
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
    if (this.#running) throw new Error(this.#say.busy);
    this.#running = true;
    const leaving = new AbortController();
    const abortSignal = AbortSignal.any([leaving.signal, ...(signal ? [signal] : [])]);
    try {
      let text = "";
      let stepsLeft = this.#maxSteps;
      for (let prompt: string | undefined = request; prompt !== undefined; ) {
        const messages: ModelMessage[] = [
          ...this.#history.slice(this.#trimmer.forget()),
          { role: "user", content: prompt },
        ];
        const settings = this.#settings(request, messages, stepsLeft, abortSignal);
        const result: Result = streamed ? yield* streamProgress(settings) : await generateText(settings);

        this.#history = [...messages, ...((await result.responseMessages) ?? (await result.response).messages)];
        const steps = await result.steps;
        stepsLeft -= steps.length;
        if (stepsLeft <= 0 && steps.at(-1)?.toolCalls.length) throw new Error(this.#say.outOfSteps(this.#maxSteps));
        text = await result.text;
        prompt = stepsLeft > 0 ? await this.#keeper?.keepGoing?.(text) : undefined;
      }
      yield { type: "done", text };
    } catch (error) {
      throw explainModelError(error, this.#say);
    } finally {
      leaving.abort();
      this.#running = false;
    }
  }

  #settings(request: string, messages: ModelMessage[], maxSteps: number, abortSignal: AbortSignal): Settings {
    const { llm, systemPrompt = this.#say.system(this.name), config } = this.#options;
    const registered = this.toolRegistry.names().map((name) => [name, this.toolRegistry.get(name)] as const);
    const own: ToolSet = Object.fromEntries(
      registered.filter((entry): entry is [string, Tool] => !(entry[1] instanceof TodoWriteTool)),
    );
    return {
      model: llm,
      system: systemPrompt,
      messages,
      tools: this.#keeper?.tools(own) ?? own,
      stopWhen: stepCountIs(maxSteps),
      maxRetries: config?.maxRetries,
      abortSignal,
      prepareStep: (step) => {
        // If this request fails, the steps before it are still part of the conversation.
        this.#history = [...step.messages];
        return { model: this.#wrap(step.model as Model, request) };
      },
    };
  }

  /** By now the SDK has turned whatever `llm` was into a model of its own version. */
  #wrap(model: Model, request: string): Model {
    const trimming = this.#trimmer.middleware(this.#say.trimmed(request), this.#keeper?.historyWasTrimmed);
    // Outermost first: the saved task is added to what is left after trimming.
    return wrapLanguageModel({ model, middleware: [...trimming, ...(this.#keeper ? [this.#keeper.middleware] : [])] });
  }
}

async function* streamProgress(settings: Settings): AsyncGenerator<Progress, Result> {
  // Errors come through the stream, and would otherwise be printed as well.
  const result = streamText({ ...settings, onError: () => undefined });
  for await (const part of result.fullStream) {
    if (part.type === "text-delta") yield { type: "text", text: part.text };
    else if (part.type === "tool-call") yield { type: "tool_call", name: part.toolName, input: part.input };
    else if (part.type === "tool-result" && !part.preliminary)
      yield { type: "tool_result", name: part.toolName, output: part.output };
    else if (part.type === "tool-error") {
      yield {
        type: "tool_error",
        name: part.toolName,
        message: part.error instanceof Error ? part.error.message : String(part.error),
      };
    } else if (part.type === "error") throw part.error;
  }
  settings.abortSignal?.throwIfAborted();
  return result;
}
