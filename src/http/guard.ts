import { timingSafeEqual } from "node:crypto";
import querystring from "node:querystring";
import type { HttpBindings } from "@hono/node-server";
import type { Handler, MiddlewareHandler } from "hono";
import { TaskkeelError } from "../errors/errors.js";
import { sha256 } from "../store/encoding.js";
import { INSTANCE_HEADER, proofOf } from "./proof.js";

/** Keeps other web pages out. One that points its own name at this address passes here, but has no token. */
export const sameSiteOnly: MiddlewareHandler = async ({ req }, next) => {
  const origin = req.header("origin");
  const foreign = origin !== undefined && URL.parse(origin)?.host !== new URL(req.url).host;
  // A request for an image or a script has no `Origin`. Following a link to the page is fine.
  const embedded = req.header("sec-fetch-site") === "cross-site" && req.header("sec-fetch-dest") !== "document";
  if (foreign || embedded) throw new TaskkeelError("forbidden", (m) => m.foreignOrigin);
  await next();
};

/** Answers `passFor`. The address comes from the socket, since a caller can write any `Host`. */
export function proveKey(key: string, instance: string): Handler {
  return async (c) => {
    const { localAddress = "", localPort = 0 } = (c.env as HttpBindings).incoming.socket;
    c.header(INSTANCE_HEADER, instance);
    return c.text(await proofOf(key, localAddress.replace(/^::ffff:/, ""), localPort, c.req.query("challenge") ?? ""));
  };
}

/** The query form is for `EventSource`, which cannot send a header. */
export function tokenRequired(token: string, pass = token): MiddlewareHandler {
  // A plus sign that is pasted into an address arrives as a space.
  const digest = (text: string): Buffer => sha256(text.replaceAll(" ", "+"));
  const accepted = [token, pass].map(digest);
  return async ({ req }, next) => {
    const bearer = /^Bearer +(.+)$/i.exec(req.header("authorization") ?? "")?.[1];
    const readings = bearer ? readingsOf(bearer) : [req.query("token") ?? ""];
    if (!readings.some((given) => accepted.some((each) => timingSafeEqual(digest(given), each))))
      throw new TaskkeelError("unauthorized", (m) => m.tokenRequired);
    await next();
  };
}

/** A header is read as Latin-1. For other characters, curl sends UTF-8, and a browser has to percent-encode them. */
function readingsOf(header: string): string[] {
  return [header, Buffer.from(header, "latin1").toString(), querystring.unescape(header)];
}
