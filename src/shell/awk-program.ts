/** Strings, comments and patterns. A slash opens a pattern only where it cannot divide. */
const INERT =
  /"(?:\\.|[^"\\\n])*"|#[^\n]*|\/(?<=(?:^|[(,~!{};&|=?:]|(?<!\\)\n)[ \t]*\/)(?:\\.|\[[^\]\n]{0,99}\]|[^/\\[\n])*\//g;

/** Unclosed quotes make the search quadratic. */
const LONGEST_PROGRAM = 10_000;

/** Whether an awk program neither writes a file nor runs a command. */
export function awkOnlyPrints(program: string): boolean {
  if (program.length > LONGEST_PROGRAM) return false;
  const code = program.replace(INERT, (inert) => (inert.startsWith("#") ? "" : " 0 "));
  if (/system\s*\(/.test(program) || /system|["@|]/.test(code.replaceAll("||", ""))) return false;
  // A line break ends a statement only after a complete value.
  return !code.split(/[;{}]|\n(?<=[\w)\]][ \t]*\n)/).some(redirects);
}

/** After `print`, a `>` outside all parentheses is a redirection. Anywhere else it compares. */
function redirects(statement: string): boolean {
  const start = statement.search(/(?<![A-Za-z_])printf?\b/);
  let depth = 0;
  for (const character of start < 0 ? "" : statement.slice(start)) {
    if (character === "(") depth++;
    if (character === ")") depth--;
    if (character === ">" && depth <= 0) return true;
  }
  return false;
}
