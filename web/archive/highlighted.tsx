/** Only letters and digits, so a word needs no escaping in a pattern. The search ignores the symbols between them too. */
const WORD = /[\p{L}\p{N}\p{M}]+/gu;

/** `text`, with the words of `query` marked. */
export function Highlighted({ text, query }: { text: string; query: string }) {
  const words = query.match(WORD)?.sort((a, b) => b.length - a.length);
  if (!words) return <>{text}</>;
  // The search matches a Latin word only from its start.
  const patterns = words.map((word) => (/^[a-z\d]/i.test(word) ? `(?<![a-z\\d])${word}` : word));
  const parts = text.split(new RegExp(`(${patterns.join("|")})`, "iu"));
  return <>{parts.map((part, index) => (index % 2 === 1 ? <mark key={index}>{part}</mark> : part))}</>;
}
