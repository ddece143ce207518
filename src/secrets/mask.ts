import { MASK, maskByContext } from "./by-context.js";

/** Every token that a service issues has such a run: long, with a digit in it. Most text has none. */
const MAY_HOLD_TOKEN = /(?<![\w-])(?=[\w-]{0,80}\d)[\w-]{20}/;

/**
 * Replaces what looks like a credential: `mysql -phunter2` becomes `mysql -p***`. This is best effort. Its cost grows
 * with the text, so cut that to size first.
 */
export async function maskSecrets(text: string): Promise<string> {
  const masked = maskByContext(text);
  if (!MAY_HOLD_TOKEN.test(masked)) return masked;
  const { findServiceTokens } = await import("./service-tokens.js");
  return (await findServiceTokens(masked)).reduce((rest, token) => rest.replaceAll(token, MASK), masked);
}
