import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { LIMITS } from "../errors/limits.js";
import type { Caller } from "../tools/rules/api.js";
import type { WorkspaceService } from "../workspace/service.js";
import { limitMessages } from "./limit-messages.js";
import { createMcpServer } from "./server.js";

/** Nothing else keeps the process alive, so it ends when stdin closes and the last write is done. */
export function serveMcpOverStdio(workspace: WorkspaceService, caller: Caller): void {
  // The transport would drop the answers to calls that are still running when it sees its input end.
  const input = process.stdin.pipe(limitMessages(), { end: false });
  // A client that names no session is still one worker among others, for as long as it keeps this server.
  const worker = caller.session ? caller : { agent: `mcp-${crypto.randomUUID().slice(0, 8)}` };
  serveStdio(() => createMcpServer(workspace.with({ endsWithItsAgents: true }), worker, String(process.ppid)), {
    transport: new StdioServerTransport(input, process.stdout, { maxBufferSize: LIMITS.payloadBytes }),
    onerror: (error) => console.error(`taskkeel: ${error.message}`),
  });
}
