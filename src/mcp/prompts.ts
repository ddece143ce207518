import { ProtocolError, ProtocolErrorCode, type Server } from "@modelcontextprotocol/server";
import type { Messages } from "../messages/index.js";
import { oneLine } from "../text/lines.js";

// Hosts offer these to the user as slash commands, and send none to a model unasked. Some fetch them all at start-up, so
// fetching one does nothing. The mode is switched by the hook that sees the user send `taskkeel plan`.

export function offerPrompts(server: Server, m: Messages): void {
  const prompts = Object.entries(m.prompts).map(([name, [description, text]]) => ({ name, description, text }));
  server.setRequestHandler("prompts/list", () => ({
    prompts: prompts.map(({ name, description }) => ({ name, description })),
  }));
  server.setRequestHandler("prompts/get", ({ params: { name } }) => {
    const text = prompts.find((prompt) => prompt.name === name)?.text;
    if (!text)
      throw new ProtocolError(
        ProtocolErrorCode.InvalidParams,
        m.mustBeOneOf("prompt", Object.keys(m.prompts), oneLine(name, 60)),
      );
    return { messages: [{ role: "user", content: { type: "text", text } }] };
  });
}
