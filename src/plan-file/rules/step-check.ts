import { LIMITS } from "../../errors/limits.js";
import { oneLine } from "../../text/lines.js";
import type { PlanStep, PlanWarning } from "./plan.js";

// A step names its check as (check: `npm test`) on its own line, as "- Check: `npm test`" below it, or as a command that
// is said to pass, as by "Expected: PASS". Prose, such as "Check: the page loads", is none.

/** As in Markdown, it ends at the first run of as many backticks as it began with. */
export const CODE = /(?<!`)(`+)(?!`)((?:(?!(?<!`)\1(?!`)).)+)(?<!`)\1/.source;
const label = (words: string): string => String.raw`(?:\*\*)?(?:${words})(?:\*\*)?\s*[:：](?:\*\*)?[ \t]*`;
const START = /^[ \t]*(?:[-*+] +)?/.source;
const IN_TEXT = new RegExp(`(?<!\\s)\\s*[(（]${label("check|verify|检查|验证")}${CODE}[)）]`, "i");
const OWN_LINE = new RegExp(`${START}${label("check|verify|检查|验证")}${CODE}[.。]?[ \\t]*$`, "i");
const PROOF_LINE = new RegExp(`${START}${label("check|verify|verification|tests?|检查|验证|测试")}(.*)`, "i");
const RUN_LINE = new RegExp(`${START}(?:${label("run|运行|执行")}|run (?=\`))(.*)`, "i");
const EXPECTED = new RegExp(`${label("expected(?: output| result)?|预期|期望")}(.*)`, "i");
/** A fenced block, or else a line that is not empty. */
const BLOCK = /^[ \t]*(`{3,}|~{3,})(.*)\n([\s\S]*?)^[ \t]*\1[ \t]*$|^.*\S.*$/gm;

const PROGRAM =
  /^(?:\w+=\S* )*(?:\.{1,2}\/\S+|npm|npx|pnpm|yarn|bunx?|node|deno|tsc|vitest|jest|pytest|python3?|uv|poetry|ruff|mypy|tox|cargo|go|make|just|mvn|gradle|dotnet|swift|flutter|dart|mix|bundle|rspec|php|composer|ctest|cmake|bash|sh|cd|grep|test(?= -))(?: |$)/;
const PROSE =
  /\s(?:pass(?:es)?|succeeds|should|shows|returns|compiles|builds|runs|exits|works|fails?|is|are|and|with|without|to|the|sure|[—→])(?:\s|$)|[a-z]\.$|\p{Script=Han}|\s\(/u;
const PASSES =
  /\bpass|succe|\bgreen\b|\bclean|\bok\b|exits? (?:code |with )?0|(?:\bno|\b0|zero|without) (?:\w+ )?errors|通过|成功|全绿/i;
/** A command that opens a clause, and the rest of that clause. */
const CLAUSE = new RegExp(String.raw`(?<=^\s*|[-*+\]—·;:：.。] ?|\brun )${CODE}([^\x60·;]*)`, "gi");
/** Such as "→ PASS" or "and confirm it passes", but not "passes the port on" or "passes in the api folder". */
const SAYS_PASS =
  /^[\s→—–:=>-]*(?:(?:and|to|confirm|verify|ensure|that|should|must|still|it|they|all|\d+|tests?) )*(?:pass(?:es|ed)?|succeeds?|clean|green|exits 0|全绿|通过)(?: with(?:out)? |\s*(?:[.。,(（—*]|$))/i;
/** What follows the command in "cargo check passes". */
const ENDS_IN_PASS =
  / (?:(?:passes|succeeds|exits 0)(?: with(?:out| no) \w+)?|\p{Script=Han}{0,4}(?<![不未])(?:通过|成功))[.。]?$/u;
const COMMAND_BULLET = /^\s*[-*] +`/;
/** Such as "The linter passes: `make lint`". */
const PASS_THEN_COMMAND = /(?:\bpass(?:es)?|succeeds|通过)\**[:：]\**\s*((?:run )?`[^`]+`[.。]?)\s*$/i;

/** Such a line is never the wrapped end of the step's text above it. */
export function isCheckLine(text: string): boolean {
  return OWN_LINE.test(text) || RUN_LINE.test(text) || commandsIn(PROOF_LINE.exec(text)?.[1] ?? "").length > 0;
}

function expectsPass(outcome: string): boolean {
  const rest = outcome.replace(/(?:\bno|\b0|zero|without) (?:\w+ )?fail\w*/gi, "");
  return PASSES.test(rest) && !/\bfail|\bnot pass|^\W*\w*error|失败|不通过/i.test(rest);
}

/** The commands, if `text` is only those, or one and the word that it passes. A file's name is no command. */
export function commandsIn(text: string): string[] {
  const given = text.trim().replace(/^(?:[-*] +)?(?:run:? (?=`))?/i, "");
  const [, language = "", script] = /^```(\w*)\n([\s\S]*?)```$/.exec(given) ?? [];
  if (script !== undefined) return commandsOfBlock(script, language);
  const [whole, , code = ""] = new RegExp(`^${CODE}`).exec(given) ?? [];
  if (!whole) {
    const bare = given.replace(ENDS_IN_PASS, "");
    return PROGRAM.test(bare) && !/\n/.test(bare) && !PROSE.test(bare.replace(/"[^"]*"|'[^']*'/g, "")) ? [bare] : [];
  }
  const rest = given.slice(whole.length);
  const isCommand = PROGRAM.test(code.trim()) || /^[a-z][\w/.-]* [-\w./]/.test(code.trim());
  return isCommand && (/^[\s.。]*$/.test(rest) || (!rest.includes("`") && expectsPass(rest))) ? [code.trim()] : [];
}

/** The lines of a shell block are one command. Authors mean each `cd api` from the top, so that begins another. */
function commandsOfBlock(script: string, language: string): string[] {
  const lines = script
    .replace(/\s*\\\n\s*/g, " ")
    .split("\n")
    .map((line) => line.trim().replace(/^\$ /, ""))
    .filter((line) => line && !line.startsWith("#"));
  const isShell = /^(?:bash|sh|shell|zsh)$/.test(language) || (!language && PROGRAM.test(lines[0] ?? ""));
  // A block that is more than a list of commands cannot be joined with &&.
  const isList =
    lines.length === 1 || lines.every((line) => !/<<|\s#|[&|;{("']$(?<!\S["'])|^(?:for|if|while)\b/.test(line));
  if (!isShell || !isList || lines.length === 0) return [];
  const groups = lines[0]?.startsWith("cd ") ? lines.join("\n").split(/\n(?=cd [^.-])/) : [lines.join("\n")];
  return groups.map((group) => group.replaceAll("\n", " && "));
}

/** The commands that a sentence says will pass, with no label to mark them. */
function saidToPass(text: string): string[] {
  const clauses = [...text.matchAll(CLAUSE)].filter(([, , , rest = ""]) => SAYS_PASS.test(rest));
  return [...clauses.map(([clause]) => clause), PASS_THEN_COMMAND.exec(text)?.[1] ?? ""].flatMap(commandsIn);
}

/** The commands that a step expects to pass, and the rest of its `detail`. A line that holds only a check is taken out. */
function checksOf(title: string, detail: string): { commands: string[]; rest: string } {
  const blocks = [...(title.includes("`") ? [[title]] : []), ...detail.matchAll(BLOCK)];
  let [rest, isBelowLabel] = [detail, false];
  const commands = blocks.flatMap(([text = "", fence, language = "", script = ""], index) => {
    const [above = "", below = ""] = [blocks[index - 1]?.[0], blocks[index + 1]?.[0]];
    const outcome =
      (!fence && EXPECTED.exec(text)?.[1]) || (below.search(EXPECTED) < 6 && EXPECTED.exec(below)?.[1]) || undefined;
    if (outcome !== undefined && /\bfail|失败/i.test(outcome) && !expectsPass(outcome)) return [];
    const own = fence || text === title ? undefined : OWN_LINE.exec(text)?.[2]?.trim();
    if (own) {
      rest = `${rest}\n`.replace(`${text}\n`, "").trimEnd();
      return own;
    }
    // A label that stands alone is for the block below it, or for the bullets.
    isBelowLabel = PROOF_LINE.exec(above)?.[1]?.trim() === "" || (isBelowLabel && COMMAND_BULLET.test(above));
    const isListed = isBelowLabel && COMMAND_BULLET.test(text);
    const isLabelled = fence ? isBelowLabel : isListed || PROOF_LINE.test(text);
    const isProof = outcome === undefined ? isLabelled : expectsPass(outcome);
    const said = (RUN_LINE.exec(text) ?? PROOF_LINE.exec(text))?.[1]?.replace(EXPECTED, "").replace(/[\s—–→,;-]+$/, "");
    const found = fence
      ? commandsOfBlock(isProof ? script : "", language.trim())
      : [...commandsIn(isProof ? (said ?? (isListed ? text : "")) : ""), ...saidToPass(text)];
    // These do the work and prove nothing, and a check may be run many times.
    return found.filter((command) => !/\bgit (?:add|commit|push)\b/.test(command));
  });
  return { commands, rest };
}

/**
 * Moves a check from the step's text or detail into its `check`, unless the format has `given` its own. Several have to
 * pass one after the other. The text comes as it was written, since spaces count in a command, and is left as one line.
 */
export function takeOutCheck(step: PlanStep, warnings: PlanWarning[], given?: readonly string[]): void {
  const title = step.content.replace(IN_TEXT, "");
  const { commands: found, rest } = given ? { commands: given, rest: step.detail } : checksOf(title, step.detail ?? "");
  const commands = [...new Set([step.check, IN_TEXT.exec(step.content)?.[2]?.trim(), ...found])].filter(Boolean);
  step.content = oneLine(title) || oneLine(step.content);
  const check = commands
    .map((each) => (commands.length > 1 && /[;|&]|\bcd\b/.test(each ?? "") ? `(${each})` : each))
    .join(" && ");
  step.check = check.length > LIMITS.check ? undefined : check || undefined;
  if (step.check) step.detail = rest || undefined;
  else if (check) warnings.push({ line: step.line, text: (m) => m.plan.checkTooLong(LIMITS.check) });
}
