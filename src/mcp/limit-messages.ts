import { Transform } from "node:stream";
import { HOOK_TOOL } from "../hosts/hooks/adapter.js";
import { PayloadBuffer } from "../hosts/hooks/payload-buffer.js";
import { namesIn, TOO_LARGE_KEY } from "../hosts/hooks/unreadable-payload.js";

const ID = String.raw`"id"\s*:\s*(\d+|"[^"\\]*")`;
/** A client writes a message's id before its parameters, or last. */
const MESSAGE_ID = new RegExp(String.raw`^\{[^{]*?${ID}|${ID}[^{}]*\}\s*$`);

/**
 * Passes on one message a line, and puts a short call in the place of one that is too large. The transport would close
 * instead, and a host whose server has gone runs every tool unchecked.
 */
export function limitMessages(): Transform {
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
