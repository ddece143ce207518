import { Transform } from "node:stream";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { LIMITS } from "../errors/limits.js";
import { HOOK_TOOL } from "../hosts/hooks/adapter.js";
import { PayloadBuffer } from "../hosts/hooks/payload-buffer.js";
import { namesIn, TOO_LARGE_KEY } from "../hosts/hooks/unreadable-payload.js";
import type { Caller } from "../tools/rules/api.js";
import type { WorkspaceService } from "../workspace/service.js";
import { createMcpServer } from "./server.js";

const ID = String.raw`"id"\s*:\s*(\d+|"[^"\\]*")`;
/** A client writes a message's id before its parameters, or last. */
const MESSAGE_ID = new RegExp(String.raw`^\{[^{]*?${ID}|${ID}[^{}]*\}\s*$`);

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

/**
 * Passes on one message a line, and puts a short call in the place of one that is too large. The transport would close
 * instead, and a host whose server has gone runs every tool unchecked.
 */
function limitMessages(): Transform {
  let line = new PayloadBuffer();
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      for (let start = 0; start < chunk.length; ) {
        const end = chunk.indexOf("\n", start) + 1;
        line.add(chunk.subarray(start, end || undefined));
        if (end === 0) break;
        this.push(line.isTooLarge ? remembered(line.bytes.toString()) : line.bytes);
        [line, start] = [new PayloadBuffer(), end];
      }
      done();
    },
  });
}

function remembered(ends: string): string {
  const [, first, last] = MESSAGE_ID.exec(ends) ?? [];
  // OpenCode's event has a tool with a name of its own.
  const names = namesIn(ends.replace(`"name":"${HOOK_TOOL}"`, ""));
  const params = { name: HOOK_TOOL, arguments: { ...names, [TOO_LARGE_KEY]: true } };
  return `{"jsonrpc":"2.0","id":${first ?? last ?? 0},"method":"tools/call","params":${JSON.stringify(params)}}\n`;
}
