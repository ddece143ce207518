/** How much text a host passes on whole from one hook. It cuts anything longer, and the model loses a part. */
export interface ContextLimit {
  max: number;
  unit: "characters" | "bytes";
}

/** Each attempt gives up at least this share, so that text whose size is uneven soon fits. */
const MIN_STEP = 0.95;

/** Renders within `maxChars`, and then within fewer until the text fits `limit` or gets no shorter. */
export function renderWithin(
  limit: ContextLimit | undefined,
  maxChars: number,
  render: (maxChars: number) => string,
): string {
  const text = render(maxChars);
  const size = limit?.unit === "bytes" ? new TextEncoder().encode(text).length : text.length;
  if (!limit || size <= limit.max || text.length > maxChars) return text;
  return renderWithin(limit, Math.floor(text.length * Math.min(limit.max / size, MIN_STEP)), render);
}
