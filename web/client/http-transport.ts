import { knowsKey } from "../../src/http/proof.js";
import { queryOf, type Transport } from "./client.js";

/** Talks to the server that served the page. `onAccepted` is called when that has taken the token. */
export function httpTransport(token: string, onAccepted: () => void): Transport {
  const headers = { "content-type": "application/json", authorization: `Bearer ${encodeURIComponent(token)}` };
  const requireSameServer = sameServerCheck(token);
  return {
    async send(url, body) {
      await requireSameServer();
      const method = body ? "POST" : "GET";
      const response = await fetch(url, { method, headers, body: JSON.stringify(body), cache: "no-store" });
      if (response.ok) onAccepted();
      return { status: response.status, type: response.headers.get("content-type") ?? "", text: await response.text() };
    },

    listen(params, on) {
      let source: EventSource | undefined;
      let isClosed = false;
      requireSameServer().then(
        () => {
          if (isClosed) return;
          source = new EventSource(`api/stream${queryOf({ ...params, token })}`);
          source.onmessage = ({ data }) => on.message(data === "elsewhere");
          // The browser's own retry gives up for good after an HTTP error, such as a proxy's during a restart.
          source.onerror = on.end;
        },
        () => isClosed || on.end(),
      );
      return () => {
        isClosed = true;
        source?.close();
      };
    },
  };
}

/**
 * A tab outlives its server, and another user may then take the port. So a server that proved itself when the page
 * loaded has to do so before every request. One with a token of the user's choosing, or behind a proxy, never can.
 */
function sameServerCheck(token: string): () => Promise<void> {
  const proves = () => knowsKey(location.href, token);
  const provedAtFirst = proves().catch(() => false);
  return async () => {
    if ((await provedAtFirst) && !(await proves())) throw new Error("Another program has taken the server's port.");
  };
}
