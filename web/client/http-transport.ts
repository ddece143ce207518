import { passFor } from "../../src/http/proof.js";
import type { Transport } from "./client.js";

/** Talks to the server that served the page. `onAccepted` is called when that has taken the token. */
export function httpTransport(token: string, onAccepted: () => void): Transport {
  const credential = credentialFor(token);
  return {
    async send(url, body) {
      const bearer = await credential();
      if (bearer === undefined) return refusalOfOtherServer();
      const headers = { "content-type": "application/json", authorization: `Bearer ${encodeURIComponent(bearer)}` };
      const method = body ? "POST" : "GET";
      const response = await fetch(url, { method, headers, body: JSON.stringify(body), cache: "no-store" });
      if (response.ok) onAccepted();
      return replyIn(response);
    },

    listen(query, on) {
      let source: EventSource | undefined;
      let isClosed = false;
      credential().then(
        (bearer) => {
          if (isClosed) return;
          if (bearer === undefined) return on.end();
          source = new EventSource(`api/stream${query}&token=${encodeURIComponent(bearer)}`);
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
 * A tab outlives its server, and another user may then take the port. So the server proves itself before every request,
 * and is sent a pass. One with a token of the user's choosing, or behind a proxy, shows as the page loads that it never
 * can, and only such a one is sent the token.
 */
function credentialFor(token: string): () => Promise<string | undefined> {
  // These pages have no token to lose, no means to check a proof, or no right to read one.
  if (!token || !isSecureContext || origin === "null") return async () => token;
  let asking: Promise<string | undefined> | undefined;
  const prove = () => {
    asking ??= passFor(location.href, token).finally(() => {
      asking = undefined;
    });
    return asking;
  };
  const mustProve = prove().then(Boolean, () => true);
  return async () => ((await mustProve) ? prove() : token);
}
