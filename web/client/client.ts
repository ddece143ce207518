import type { ErrorCode } from "../../src/errors/error-codes.js";
import type { Failure } from "../../src/tools/rules/api.js";
import { takeTurns } from "./stream-turns.js";

const RETRY_MS = 1000;
const POLL_MS = 3000;

/** A query. What is `undefined` is left out. */
export type Params = Record<string, string | number | undefined>;

export interface Listener {
  /** Called on connecting, and whenever anything may have changed. `isElsewhere` means only in another project. */
  onChange(isElsewhere?: boolean): void;
  onConnection(connected: boolean): void;
}

/**
 * The page's only way to the server. An endpoint is a path under `api/` whose segments are not encoded. Requests
 * reject with a `RequestError`.
 */
export interface Client {
  /** Resolves to the JSON of the reply, or to the text of a file. */
  get<Body>(endpoint: string, params?: Params): Promise<Body>;
  post(endpoint: string, body: object): Promise<void>;
  /** Reconnects by itself until the function that it returns is called. */
  subscribe(listener: Listener): () => void;
  /** As `subscribe`, but it never gives up its connection to another tab. */
  stream(listener: Listener, params?: Params): () => void;
}

export class RequestError extends Error {
  /** `offline` means that no reply came. */
  readonly code: ErrorCode | "offline";

  constructor(code: RequestError["code"], message: string) {
    super(message);
    this.code = code;
  }

  static from(error: unknown): RequestError {
    return error instanceof RequestError ? error : new RequestError("internal_error", String(error));
  }
}

/** How requests get to the server. Its addresses are relative to the page's. */
export interface Transport {
  /** A POST if there is a `body`. Rejects only if no reply came. */
  send(url: string, body?: object): Promise<{ status: number; type: string; text: string }>;
  /** Opens the event stream once, with a `query` that begins with `?`, and returns the way to close it. */
  listen(query: string, on: { message(isElsewhere?: boolean): void; end(): void }): () => void;
}

/** `shared` is in the query of every request. */
export function clientOver(transport: Transport, shared: Params): Client {
  async function request(endpoint: string, params: Params = {}, body?: object): Promise<unknown> {
    const url = `api/${endpoint.split("/").map(encodeURIComponent).join("/")}${queryOf({ ...shared, ...params })}`;
    const { status, type, text } = await transport
      .send(url, body)
      .catch((error: unknown) => Promise.reject(new RequestError("offline", String(error))));
    const reply: unknown = type.includes("json") ? JSON.parse(text) : text;
    if (isFailure(reply)) throw new RequestError(reply.code, reply.error);
    if (status < 300) return reply;
    throw new RequestError(status === 404 ? "not_found" : "internal_error", text || `HTTP ${status}`);
  }

  return {
    get: <Body>(endpoint: string, params?: Params) => request(endpoint, params) as Promise<Body>,
    post: async (endpoint, body) => void (await request(endpoint, {}, body)),
    stream: (listener, params) => stream(transport, listener, { ...shared, ...params }),
    subscribe({ onChange, onConnection }) {
      const listener: Listener = {
        onChange,
        onConnection(connected) {
          onConnection(connected);
          // A stream does not say why it has failed. If the token is the cause, the page finds that out by loading.
          if (!connected)
            request("ping").catch((error) => RequestError.from(error).code === "unauthorized" && onChange());
        },
      };
      return takeTurns({
        hold: () => stream(transport, listener, shared),
        wait: () => poll(() => request("ping"), listener),
      });
    },
  };
}

function poll(ping: () => Promise<unknown>, listener: Listener): () => void {
  const timer = setInterval(async () => {
    const connected = await ping().then(Boolean, () => false);
    listener.onConnection(connected);
    if (connected) listener.onChange();
  }, POLL_MS);
  return () => clearInterval(timer);
}

function stream(transport: Transport, listener: Listener, params: Params): () => void {
  let stop: () => void;
  const connect = () => {
    stop = transport.listen(queryOf({ ...params, all: 1 }), {
      message(isElsewhere) {
        listener.onConnection(true);
        listener.onChange(isElsewhere);
      },
      end() {
        stop();
        listener.onConnection(false);
        const retry = setTimeout(connect, RETRY_MS);
        stop = () => clearTimeout(retry);
      },
    });
  };
  connect();
  return () => stop();
}

function isFailure(body: unknown): body is Failure {
  return typeof body === "object" && body !== null && "ok" in body && body.ok === false;
}

export function queryOf(params: Params): string {
  const given = Object.entries(params).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}
