// Any local user can listen on a port that is free. So before a caller sends a token that it has kept, the server proves
// that it knows a key which they share. The dashboard loads this file too.

/** In the answer to a challenge. It names the server's process with a random text. */
export const INSTANCE_HEADER = "taskkeel-instance";

/** The address is signed with the challenge, so a program on another one gains nothing by asking the real server. */
export function proofOf(key: string, address: string, port: number, challenge: string): Promise<string> {
  return sign(key, `${address} ${port} ${challenge}`);
}

/**
 * Stands in for the token, with one process only. A server may stop just after its proof, and the request then goes to
 * whoever has taken the port. The pass that they get is void by that time.
 */
export function passOf(key: string, instance: string): Promise<string> {
  return sign(key, `pass ${instance}`);
}

/** There is one if the program at `server` knows the key. It learns nothing by being asked. Rejects if nothing answers. */
export async function passFor(server: string, key: string, signal?: AbortSignal): Promise<string | undefined> {
  const challenge = crypto.randomUUID();
  const url = new URL(`proof?challenge=${challenge}`, server);
  const answer = await fetch(url, { signal, redirect: "manual" });
  const proof = await proofOf(key, url.hostname.replace(/[[\]]/g, ""), Number(url.port || 80), challenge);
  return (await answer.text()) === proof ? passOf(key, answer.headers.get(INSTANCE_HEADER) ?? "") : undefined;
}

async function sign(key: string, text: string): Promise<string> {
  const bytes = (source: string) => new TextEncoder().encode(source);
  const secret = await crypto.subtle.importKey("raw", bytes(key), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const signature = await crypto.subtle.sign("HMAC", secret, bytes(text));
  return [...new Uint8Array(signature)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
