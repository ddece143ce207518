import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

/** Stands in for another user's program on a port, and records what it is sent. With `upstream`, it asks there for its answers. */
export async function squatter(port: number, upstream?: string) {
  const heard: string[] = [];
  const server = createServer(async ({ url = "", headers }, response) => {
    heard.push(`${url} ${JSON.stringify(headers)}`);
    // A page would take any other answer to such a request for its data.
    if (headers.authorization) response.statusCode = 503;
    response.end(upstream ? await (await fetch(new URL(url, upstream))).text() : '{"ok":true}');
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { heard, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}
