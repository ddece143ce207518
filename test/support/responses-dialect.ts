import { type Dialect, stringsIn } from "./scripted-model.js";

interface Item {
  type?: string;
  role?: string;
}

/** OpenAI's Responses API. A tool of an MCP server is named `<namespace>__<tool>` here. */
export const responses: Dialect = {
  read(path, headers, source) {
    if (path !== "/v1/responses") return undefined;
    const { input, ...body } = JSON.parse(source);
    // In code mode they are an item of the input.
    const tools = [body, ...input].flatMap((holder) => holder.tools ?? []);
    const isModels = ({ type, role }: Item) => role === "assistant" || type?.endsWith("_call");
    return {
      kind: tools.length === 0 ? "summary" : headers["x-openai-subagent"] ? "subagent" : "main",
      text: stringsIn(input),
      latest: stringsIn(input.slice(input.findLastIndex(isModels) + 1)),
      streamed: true,
      tools: tools.flatMap(
        ({ name, type, tools: inner }: { name?: string; type: string; tools?: { name: string }[] }) =>
          inner ? inner.map((tool) => `${name}__${tool.name}`) : (name ?? type),
      ),
    };
  },

  write({ text, calls = [], inputTokens = 1000 }, _request, serial) {
    const items = [
      ...(text ? [{ type: "message", role: "assistant", content: [{ type: "output_text", text }] }] : []),
      ...calls.map(({ name, input }, index) => {
        const call_id = `call_${serial}_${index}`;
        if ("freeform" in input) return { type: "custom_tool_call", call_id, name, input: input.freeform };
        const [, namespace, bare] = /^(?:(.+)__)?(.+)$/.exec(name) ?? [];
        return { type: "function_call", call_id, namespace, name: bare, arguments: JSON.stringify(input) };
      }),
    ];
    const id = `resp_${serial}`;
    const usage = { input_tokens: inputTokens, output_tokens: 10, total_tokens: inputTokens + 10 };
    const events = [
      { type: "response.created", response: { id } },
      ...items.map((item) => ({ type: "response.output_item.done", item })),
      { type: "response.completed", response: { id, usage } },
    ];
    const body = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
    return { contentType: "text/event-stream", body };
  },
};
