// Any local user can listen on a port that is free. So before a caller sends a token that it has kept, the server proves
// that it knows a key which they share. The dashboard loads this file too.

/** The address is signed with the challenge, so a program on another one gains nothing by asking the real server. */
export async function proofOf(key: string, address: string, port: number, challenge: string): Promise<string> {
  const bytes = (text: string) => new TextEncoder().encode(text);
  const secret = await crypto.subtle.importKey("raw", bytes(key), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const signature = await crypto.subtle.sign("HMAC", secret, bytes(`${address} ${port} ${challenge}`));
  return [...new Uint8Array(signature)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Whether the program at `server` knows the key. It learns nothing by being asked. Rejects if nothing answers. */
export async function knowsKey(server: string, key: string, signal?: AbortSignal): Promise<boolean> {
  const challenge = crypto.randomUUID();
  const url = new URL(`proof?challenge=${challenge}`, server);
  const answer = await (await fetch(url, { signal, redirect: "manual" })).text();
  return answer === (await proofOf(key, url.hostname.replace(/[[\]]/g, ""), Number(url.port || 80), challenge));
}
