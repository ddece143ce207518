import type { LanguageModelMiddleware, ToolSet } from "ai";
import { type Request, saidIn, withAdditions } from "./ai-sdk-prompt.js";
import type { Supervisor } from "./supervisor.js";

type Usage = Awaited<ReturnType<Required<LanguageModelMiddleware>["wrapGenerate"]>>["usage"];

/** Hears of each response once it is whole, streamed or not, and before the next request is made. */
export function onResponse(
  listener: (text: string, usage: Usage, model: string) => Promise<void> | void,
): LanguageModelMiddleware {
  return {
    specificationVersion: "v3",
    async wrapGenerate({ doGenerate, model }) {
      const result = await doGenerate();
      const text = result.content.map((part) => (part.type === "text" ? part.text : "")).join("");
      await listener(text, result.usage, model.modelId);
      return result;
    },
    async wrapStream({ doStream, model }) {
      const result = await doStream();
      let text = "";
      const stream: typeof result.stream = result.stream.pipeThrough(
        new TransformStream({
          async transform(part, controller) {
            if (part.type === "text-delta") text += part.delta;
            if (part.type === "finish") await listener(text, part.usage, model.modelId);
            controller.enqueue(part);
          },
        }),
      );
      return { ...result, stream };
    },
  };
}

/** `tools` are those that `supervisedTools` watches. */
export function supervision(supervisor: Supervisor, tools: ToolSet): LanguageModelMiddleware {
  return {
    ...onResponse((text, { inputTokens: { total = 0, cacheRead: cached = 0 }, outputTokens }, model) =>
      supervisor.afterResponse(
        text,
        total > 0 ? { model, input: total - cached, cached, output: outputTokens.total ?? 0 } : undefined,
      ),
    ),
    async transformParams({ params }) {
      const { additions, hidden } = await supervisor.beforeRequest(params.tools ?? [], saidIn(params));
      const forced = forcedAmong(hidden, params);
      // A call to a tool that runs elsewhere would not pass through here to be refused.
      const name = forced.find((each) => !tools[each]?.execute);
      if (name)
        throw new Error(await supervisor.beforeTool({ name, description: tools[name]?.description }, undefined));
      const offered = params.tools?.filter(({ name }) => !hidden.includes(name) || forced.includes(name));
      return { ...withAdditions(params, additions), tools: offered };
    },
  };
}

/** The hidden tools that have to stay: a provider refuses a choice that it cannot meet, and the SDK one that was not met. */
function forcedAmong(hidden: readonly string[], { toolChoice, tools = [] }: Request): readonly string[] {
  if (toolChoice?.type === "tool") return hidden.filter((name) => name === toolChoice.toolName);
  return toolChoice?.type === "required" && hidden.length === tools.length ? hidden : [];
}
