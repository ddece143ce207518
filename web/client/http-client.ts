import type { Failure } from "../../src/core/api.js";
import { type Client, type Params, queryOf, RequestError } from "./client.js";

const RETRY_MS = 1000;

/** Talks to the server that served the page. */
export function httpClient(token?: string): Client {
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};

  return {
    get: <Body>(endpoint: string, params?: Params) => request(urlOf(endpoint, params), { headers }) as Promise<Body>,

    async post(endpoint, body, params) {
      await request(urlOf(endpoint, params), {
        method: "POST",
        headers: { ...headers, "content-type": "application/json" },
        body: JSON.stringify(body),
      });
    },

    subscribe(listener, params) {
      let source: EventSource;
      let retry: number | undefined;
      const connect = () => {
        source = new EventSource(urlOf("stream", { ...params, token }));
        source.onopen = () => listener.onConnection(true);
        source.onmessage = () => listener.onChange();
        // The browser's own retry gives up for good after an HTTP error, such as a proxy's during a restart.
        source.onerror = () => {
          source.close();
          listener.onConnection(false);
          retry = window.setTimeout(connect, RETRY_MS);
        };
      };
      connect();
      return () => {
        clearTimeout(retry);
        source.close();
      };
    },
  };
}

function urlOf(endpoint: string, params: Params = {}): string {
  return `api/${endpoint.split("/").map(encodeURIComponent).join("/")}${queryOf(params)}`;
}

async function request(url: string, init: RequestInit): Promise<unknown> {
  const offline = (error: unknown) => Promise.reject(new RequestError("offline", String(error)));
  const response = await fetch(url, { ...init, cache: "no-store" }).catch(offline);
  const text = await response.text().catch(offline);
  const body: unknown = response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : text;
  if (isFailure(body)) throw new RequestError(body.code, body.error);
  if (response.ok) return body;
  throw new RequestError(response.status === 404 ? "not_found" : "internal_error", `HTTP ${response.status}`);
}

function isFailure(body: unknown): body is Failure {
  return typeof body === "object" && body !== null && "ok" in body && body.ok === false;
}
