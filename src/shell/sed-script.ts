/** A bracket expression may hold the delimiter. The lookaheads leave only one way to match it. */
const BRACKETS = String.raw`\[(?:\^|(?!\^))(?:\]|(?!\]))(?:\[:\w+:\]|(?!\[[:.=])[^\]\n])*\]`;
const pattern = (delimiter: string): string => String.raw`(?:\\.|${BRACKETS}|(?!${delimiter})[^\\[\n])*${delimiter}`;
const text = (delimiter: string): string => String.raw`(?:\\[^]|(?!${delimiter})[^\\\n])*${delimiter}`;

/** An address, a separator, or a command other than `w`, `W` and `e`. The `w` and `e` of `s///` match nothing. */
const HARMLESS = [
  String.raw`[\s\d$,~+!;{}=dDFgGhHlnNpPqQxz]`,
  `/${pattern("/")}[IM]*`,
  String.raw`\\(?<a>[|#%,:@_])${pattern(String.raw`\k<a>`)}[IM]*`,
  String.raw`s(?<s>[/|#%,:;@_!~=+])${pattern(String.raw`\k<s>`)}${text(String.raw`\k<s>`)}[\d gpiImM]*`,
  `y/${text("/")}${text("/")}`,
  String.raw`[:btT] *\w*(?=[\s;}]|$)`,
  String.raw`(?:[aic](?:\\\n)?|#)[^\n]*`,
].join("|");

/** Whether a sed script neither writes a file nor runs a command. */
export function sedOnlyPrints(script: string): boolean {
  return script.replace(new RegExp(HARMLESS, "gy"), "") === "";
}
