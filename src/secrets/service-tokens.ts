import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { SecretLintRuleContext, SecretLintSourceCode } from "@secretlint/types";

/**
 * The tokens in `content` that secretlint's rules know by their shape, such as `shpat_…`.
 *
 * The rules are called without secretlint's engine. That would let a `secretlint-disable` in the text switch them off,
 * and its profiler keeps every run's timings in memory, which a server cannot afford.
 */
export async function findServiceTokens(content: string): Promise<string[]> {
  const tokens: string[] = [];
  const context: SecretLintRuleContext = {
    sharedOptions: {},
    createTranslator: () => () => ({ message: "", messageId: "", data: undefined }),
    // Some rules report a range that ends inside the secret.
    report: ({ range: [start, end] }) =>
      tokens.push(content.slice(start, end + content.slice(end).search(/[^\w+/=-]|$/))),
    ignore: () => undefined,
  };
  const source = { content, contentType: "text", ext: ".txt" } as SecretLintSourceCode;
  for (const rule of rules) {
    // `maskByContext` has dealt with passwords in URLs, and these two would take the rest of the address along.
    if (rule.meta.type === "scanner" && !/basicauth|connection-string/.test(rule.meta.id))
      await rule.create(context, {}).file?.(source);
  }
  return tokens.filter(Boolean);
}
