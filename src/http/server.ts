import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";
import { invalid } from "../schema/fields.js";
import type { Env } from "./request.js";

/** Resolves to the address. Port 0 is any free one. */
export async function listen(host: string, port: number, app: Hono<Env>): Promise<string> {
  const server = createServer(getRequestListener(app.fetch));
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw invalid((m) => (code === "EADDRINUSE" ? m.portTaken(port) : m.cannotListen(`${host}:${port}`, message)));
  }

  // A name such as localhost stands for two addresses, and another user could listen on the one that this leaves free.
  const bound = server.address() as AddressInfo;
  const address = /^(0\.0\.0\.0|::)$/.test(bound.address) ? "127.0.0.1" : bound.address;
  return `http://${address.includes(":") ? `[${address}]` : address}:${bound.port}/`;
}
