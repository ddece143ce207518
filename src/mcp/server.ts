import { ProtocolError, ProtocolErrorCode, Server } from "@modelcontextprotocol/server";
import { LIMITS, tooLarge } from "../errors/limits.js";
import { HOOK_TOOL, SERVER_NAME } from "../hosts/hooks/adapter.js";
import { answerHook } from "../hosts/hooks/answer-hook.js";
import { taggedCaller } from "../hosts/hooks/caller-tag.js";
import { isOutrankedPackage } from "../hosts/hooks/origin.js";
import { TOO_LARGE_KEY } from "../hosts/hooks/unreadable-payload.js";
import { HOOKED_HOSTS, HOSTS } from "../hosts/registry.js";
import { MESSAGES, type Messages } from "../messages/index.js";
import { oneLine } from "../text/lines.js";
import type { Caller } from "../tools/rules/api.js";
import { defineTools } from "../tools/rules/definitions.js";
import { VERSION } from "../version.js";
import type { WorkspaceService } from "../workspace/service.js";

/**
 * Offers the three tools over MCP. For the host that started it, `hostPid`, it answers hooks through an unlisted fourth.
 * `caller` stands for calls that no hook has tagged.
 *
 * This is the SDK's low-level server, because the high-level one would validate arguments before we can read them
 * leniently.
 */
export async function createMcpServer(workspace: WorkspaceService, caller: Caller, hostPid?: string): Promise<Server> {
  const m = MESSAGES[await workspace.language()];
  const isSilent = isOutrankedPackage(HOSTS, process.cwd(), process.env);
  const server = new Server(
    { name: SERVER_NAME, version: VERSION },
    isSilent
      ? { capabilities: { tools: {} } }
      : { capabilities: { tools: {}, prompts: {} }, instructions: m.instructions },
  );

  server.setRequestHandler("tools/list", () => ({
    tools: (isSilent ? [] : defineTools(m)).map((tool) => ({
      ...tool,
      annotations: { readOnlyHint: tool.name === "task_archive", destructiveHint: false, openWorldHint: false },
    })),
  }));

  if (!isSilent) offerPrompts(server, m);

  server.setRequestHandler("tools/call", async ({ params: { name, arguments: args, _meta } }) => {
    const host = name === HOOK_TOOL && HOOKED_HOSTS.find((each) => each.name === args?.host);
    if (hostPid && host) {
      const text = await answerHook(host, workspace, () => ({ ...args, _meta }), hostPid);
      return { content: [{ type: "text", text }] };
    }
    const [inMeta] = HOSTS.flatMap((each) => each.callerInMeta?.(_meta ?? {}) ?? []);
    const reply = args?.[TOO_LARGE_KEY]
      ? workspace.failure(tooLarge("arguments", LIMITS.payloadBytes))
      : await workspace.call(name, args, taggedCaller(args) ?? inMeta ?? caller);
    if (!reply.ok && reply.code === "unknown_tool")
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, reply.error);
    // No structured content: some hosts would show the model that in place of the text.
    return { content: [{ type: "text", text: reply.ok ? reply.text : reply.error }], isError: !reply.ok };
  });
  return server;
}

/**
 * Hosts offer these to the user as slash commands, and send none to a model unasked. Some fetch them all at start-up, so
 * fetching one does nothing. The mode is switched by the hook that sees the user send `taskkeel plan`.
 */
function offerPrompts(server: Server, m: Messages): void {
  const prompts = Object.entries(m.prompts);
  server.setRequestHandler("prompts/list", () => ({
    prompts: prompts.map(([name, [description]]) => ({ name, description })),
  }));
  server.setRequestHandler("prompts/get", ({ params: { name } }) => {
    const [, text] = new Map(prompts).get(name) ?? [];
    if (text) return { messages: [{ role: "user", content: { type: "text", text } }] };
    const problem = m.mustBeOneOf("prompt", Object.keys(m.prompts), oneLine(name, 60));
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, problem);
  });
}
