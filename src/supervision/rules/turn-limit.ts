const STEP = String.raw`(?:one|a single|the (?:first|next|current)|this|that|(?:step|task|todo|item|phase) |#\d)`;
const LIMITS = new RegExp(
  [
    String.raw`\b(?:only|just) (?:(?:do|finish|complete|implement|fix) )?${STEP}`,
    String.raw`\b(?:step|task|todo|item|phase)(?: #?[\w.]+)? only\b|\bone (?:\w+ )?at a time\b|\bnothing (?:else|more)\b`,
    String.raw`\b(?:then|and) (?:stop|pause|wait)\b|(?<!n't |not |never )\b(?:stop|pause) (?:after|when|once|there|before|at)\b`,
    "只(?:做|完成|改|处理)|先做|(?:就|后|再)(?:先)?停|停下",
  ].join("|"),
  "i",
);

/** Whether a message, such as "Do step 2, then stop", asks for less than the whole list. */
export function saysHowFarToGo(message: string): boolean {
  return LIMITS.test(message);
}
