import { Server } from "@modelcontextprotocol/server";
import type { Caller } from "../core/api.js";
import { MESSAGES } from "../core/messages/index.js";
import { defineTools } from "../core/tools.js";
import { taggedCaller } from "../hosts/caller-tag.js";
import { VERSION } from "../version.js";
import type { WorkspaceService } from "../workspace/service.js";

/**
 * Offers the three tools over MCP. `caller` stands for calls that no hook has tagged.
 *
 * This is the SDK's low-level server, because the high-level one would validate arguments before we can read them
 * leniently.
 */
export async function createMcpServer(workspace: WorkspaceService, caller: Caller): Promise<Server> {
  const m = MESSAGES[await workspace.language()];
  const server = new Server(
    { name: "taskkeel", version: VERSION },
    { capabilities: { tools: {} }, instructions: m.instructions },
  );

  server.setRequestHandler("tools/list", () => ({
    tools: defineTools(m).map((tool) => ({
      ...tool,
      annotations: { readOnlyHint: tool.name === "task_archive", destructiveHint: false, openWorldHint: false },
    })),
  }));

  server.setRequestHandler("tools/call", async ({ params: { name, arguments: args } }) => {
    const reply = await workspace.call(name, args, taggedCaller(args) ?? caller);
    // No structured content: some hosts would show the model that in place of the text.
    return { content: [{ type: "text", text: reply.ok ? reply.text : reply.error }], isError: !reply.ok };
  });
  return server;
}
