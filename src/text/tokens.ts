/** Roughly the pieces that a model's tokenizer makes, erring towards too many. */
const PIECE = / ?[A-Z]?[a-z]{1,7}| ?[A-Z]{1,3}|\d{1,3}| ?\S|\s/gu;

function costOf(piece: string): number {
  return /\p{Extended_Pictographic}/u.test(piece) ? 3 : 1;
}

export function estimateTokens(text: string): number {
  return (text.match(PIECE) ?? []).reduce((sum, piece) => sum + costOf(piece), 0);
}

/** About `max` tokens of `text`, ending in an ellipsis if anything was cut. Characters would give Chinese four times as many. */
export function truncateTokens(text: string, max: number): string {
  let spent = 0;
  for (const { 0: piece, index } of text.matchAll(PIECE)) {
    spent += costOf(piece);
    if (spent > max) return `${text.slice(0, index).trimEnd()}…`;
  }
  return text;
}
