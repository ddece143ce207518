import { knowsKey } from "../../src/http/proof.js";
import { queryOf, type Transport } from "./client.js";

/** Talks to the server that served the page. `onAccepted` is called when that has taken the token. */
export function httpTransport(token: string, onAccepted: () => void): Transport {
  const headers = { "content-type": "application/json", authorization: `Bearer ${encodeURIComponent(token)}` };
  const isSameServer = sameServerCheck(token);
  return {
    async send(url, body) {
      if (!(await isSameServer())) return refusalOfOtherServer();
      const method = body ? "POST" : "GET";
      const response = await fetch(url, { method, headers, body: JSON.stringify(body), cache: "no-store" });
      if (response.ok) onAccepted();
      return replyIn(response);
    },

    listen(params, on) {
      let source: EventSource | undefined;
      let isClosed = false;
      isSameServer().then(
        (isSame) => {
          if (isClosed) return;
          if (!isSame) return on.end();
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

async function replyIn(response: Response): ReturnType<Transport["send"]> {
  return { status: response.status, type: response.headers.get("content-type") ?? "", text: await response.text() };
}

/** A server with another token says so when it is asked with none. It is sent nothing, and no other answer is believed. */
async function refusalOfOtherServer(): ReturnType<Transport["send"]> {
  const response = await fetch("api/ping", { cache: "no-store" });
  if (response.status !== 401) throw new Error("Another program has taken the server's port.");
  return replyIn(response);
}

/**
 * A tab outlives its server, and another user may then take the port. So a server that proved itself when the page
 * loaded has to do so before every request. One with a token of the user's choosing, or behind a proxy, never can.
 */
function sameServerCheck(token: string): () => Promise<boolean> {
  const proves = () => knowsKey(location.href, token);
  const provedAtFirst = proves().catch(() => false);
  return async () => !(await provedAtFirst) || proves();
}
