import type { ErrorCode } from "../../src/core/error-codes.js";

/** A query. What is `undefined` is left out. */
export type Params = Record<string, string | number | undefined>;

export interface Listener {
  /** Called on connecting, and whenever anything may have changed. */
  onChange(): void;
  onConnection(connected: boolean): void;
}

/**
 * The page's only way to the server. An endpoint is a path under `api/` whose segments are not encoded. Requests
 * reject with a `RequestError`.
 */
export interface Client {
  /** Resolves to the JSON of the reply, or to the text of a file. */
  get<Body>(endpoint: string, params?: Params): Promise<Body>;
  post(endpoint: string, body: object, params?: Params): Promise<void>;
  /** Reconnects by itself until the function that it returns is called. */
  subscribe(listener: Listener, params?: Params): () => void;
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

/** `client`, with every request made in `scope`. */
export function inScope(client: Client, scope: string | undefined): Client {
  return {
    get: (endpoint, params) => client.get(endpoint, { scope, ...params }),
    post: (endpoint, body, params) => client.post(endpoint, body, { scope, ...params }),
    subscribe: (listener, params) => client.subscribe(listener, { scope, ...params }),
  };
}

export function queryOf(params: Params): string {
  const given = Object.entries(params).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}
