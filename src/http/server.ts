import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { invalid } from "../core/arguments/fields.js";
import { type AppOptions, createApp } from "./app.js";
import { isLoopback } from "./guard.js";

export interface Listening {
  url: string;
  close(): void;
}

/** Port 0 is any free one. */
export async function listen(host: string, port: number, options: AppOptions): Promise<Listening> {
  if (!isLoopback(host) && !options.token) throw invalid((m) => m.hostNeedsToken(host));
  const server = createServer(getRequestListener(createApp(options).fetch));
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw invalid((m) => (code === "EADDRINUSE" ? m.portTaken(port) : m.cannotListen(`${host}:${port}`, message)));
  }

  const name = /^(0\.0\.0\.0|::)$/.test(host) ? "localhost" : host.includes(":") ? `[${host}]` : host;
  return {
    url: `http://${name}:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
