import { AIMessage, type BaseMessage, createMiddleware, ToolMessage, tool } from "langchain";
import type { ResponseUsage } from "../events/agent-event.js";
import { isRecord } from "../schema/fields.js";
import { jsonIn } from "../schema/json.js";
import { isToolName } from "../tools/rules/api.js";
import { toolDefinitions } from "../workspace/workspace.js";
import { saidIn, THINKING, withAdditions } from "./langchain-messages.js";
import type { AdapterOptions } from "./options.js";
import type { LangChainMiddleware } from "./peer-types.js";
import { staleThinkingFilter } from "./stale-thinking.js";
import { type NamedTool, Supervisor } from "./supervisor.js";

/** A middleware for `createAgent`. Unless `session` is given, each LangGraph thread is a session. */
export function taskkeelMiddleware(options: AdapterOptions): LangChainMiddleware {
  /** Only sessions in the middle of a step are kept, so a server with many threads does not grow. */
  const active = new Map<string | undefined, Supervisor>();
  const supervisorFor = (runtime: { configurable?: { thread_id?: string } }): [string | undefined, Supervisor] => {
    const session = options.session ?? runtime.configurable?.thread_id?.toString();
    const supervisor = active.get(session) ?? new Supervisor({ ...options, session });
    active.set(session, supervisor);
    return [session, supervisor];
  };

  // Their calls are answered in `wrapToolCall`, before LangChain would validate what is meant to be read leniently.
  const tools = toolDefinitions({ language: options.language }).map(({ name, description, inputSchema }) =>
    tool(() => "", { name, description, schema: inputSchema }),
  );

  const send = staleThinkingFilter(THINKING);

  return createMiddleware({
    name: "Taskkeel",
    tools,

    async wrapModelCall(request, handler) {
      const [session, supervisor] = supervisorFor(request.runtime);
      const { additions, hidden } = await supervisor.beforeRequest(request.tools.map(named), saidIn(request.messages));
      active.delete(session);
      // A provider refuses a choice that it cannot meet. So that tool stays, and its call is refused.
      const forced = typeof request.toolChoice === "object" ? request.toolChoice.function?.name : request.toolChoice;
      const offered = request.tools.filter((each) => named(each).name === forced || !hidden.includes(named(each).name));
      const response = await send(withAdditions(request.messages, additions), async (messages) =>
        handler({ ...request, messages, tools: offered }),
      );

      const reply = replyIn(response);
      await supervisor.afterResponse(reply?.text ?? "", reply && usageOf(reply, request.model));
      return response;
    },

    async wrapToolCall(request, handler) {
      const [, supervisor] = supervisorFor(request.runtime);
      const { name, args, id = "" } = request.toolCall;
      const answer = (content: string, ok: boolean): ToolMessage =>
        new ToolMessage({ content, name, tool_call_id: id, status: ok ? "success" : "error" });
      if (isToolName(name)) {
        const reply = await supervisor.callOwnTool(name, args);
        return answer(reply.ok ? reply.text : reply.error, reply.ok);
      }

      const called = { ...named(request.tool), name };
      const denial = await supervisor.beforeTool(called, args);
      if (denial) return answer(denial, false);
      const began = new Date();
      try {
        const result = await handler(request);
        await supervisor.afterTool(called, args, ToolMessage.isInstance(result) ? returnedBy(result) : result, began);
        return result;
      } catch (error) {
        // An interrupt for a person's approval, or a cancelled run, is no result.
        if ((error instanceof Error && "is_bubble_up" in error) || request.runtime.signal?.aborted) throw error;
        await supervisor.afterTool(called, args, new Error("The tool threw.", { cause: error }), began);
        // LangChain gives the model a tool's error, but ends the run on one that passes through a middleware.
        return answer(String(error), false);
      }
    },
  });
}

/** Whatever its type says, a structured response is no message. It holds some, and the model's own is the first. */
function replyIn(response: AIMessage | { messages?: BaseMessage[] }): AIMessage | undefined {
  return AIMessage.isInstance(response) ? response : response.messages?.find((each) => AIMessage.isInstance(each));
}

/** Each provider's package names the model in its own way, or leaves it to the model that was asked. */
function usageOf({ usage_metadata: usage, response_metadata }: AIMessage, asked: unknown): ResponseUsage | undefined {
  if (!usage) return undefined;
  const names = [response_metadata.model_name, response_metadata.model, isRecord(asked) && asked.model];
  const cached = usage.input_token_details?.cache_read ?? 0;
  const model = names.find((name) => typeof name === "string");
  return { model, input: usage.input_tokens - cached, cached, output: usage.output_tokens };
}

function named(each: { name?: unknown; description?: unknown; type?: unknown } = {}): NamedTool {
  return {
    name: String(each.name ?? each.type),
    description: typeof each.description === "string" ? each.description : undefined,
  };
}

/** LangChain turns an object that a tool returns into JSON text. */
function returnedBy({ status, content }: ToolMessage): unknown {
  return status === "error" ? { status } : (jsonIn(String(content)) ?? content);
}
