import { type Dialect, stringsIn } from "./scripted-model.js";

/** Anthropic's Messages API. */
export const anthropic: Dialect = {
  read(path, headers, source) {
    if (!/^\/v1\/messages(\?|$)/.test(path)) return undefined;
    const body = JSON.parse(source);
    const lastResponse = body.messages.findLastIndex((message: { role: string }) => message.role === "assistant");
    const latest = stringsIn(body.messages.slice(lastResponse + 1));
    const isSummary = latest.includes("<summary>") && latest.includes("Do NOT call any tools");
    return {
      kind: isSummary ? "summary" : headers["x-claude-code-agent-id"] ? "subagent" : "main",
      text: stringsIn(body.messages),
      latest,
      streamed: body.stream === true,
      tools: (body.tools ?? []).map((tool: { name: string }) => tool.name),
    };
  },

  write({ text = "", calls = [], inputTokens = 1000 }, request, serial) {
    const said = request.kind === "summary" ? `<summary>${text}</summary>` : text;
    const blocks = [
      ...(said ? [{ start: { type: "text", text: "" }, delta: { type: "text_delta", text: said } }] : []),
      ...calls.map(({ name, input }, index) => ({
        start: { type: "tool_use", id: `toolu_${serial}_${index}`, name, input: {} },
        delta: { type: "input_json_delta", partial_json: JSON.stringify(input) },
      })),
    ];
    const usage = { input_tokens: inputTokens, output_tokens: 10 };
    const message = { id: `msg_${serial}`, type: "message", role: "assistant", model: "scripted", content: [], usage };
    const stop_reason = calls.length > 0 ? "tool_use" : "end_turn";
    if (!request.streamed) {
      const content = blocks.map(({ start, delta }) =>
        "text" in delta ? { ...start, text: delta.text } : { ...start, input: JSON.parse(delta.partial_json) },
      );
      return { contentType: "application/json", body: JSON.stringify({ ...message, content, stop_reason }) };
    }
    const events = [
      { type: "message_start", message },
      ...blocks.flatMap(({ start, delta }, index) => [
        { type: "content_block_start", index, content_block: start },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ]),
      { type: "message_delta", delta: { stop_reason }, usage },
      { type: "message_stop" },
    ];
    const body = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
    return { contentType: "text/event-stream", body };
  },
};
