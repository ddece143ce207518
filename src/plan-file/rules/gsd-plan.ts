import { statusField } from "../../task/rules/todo-schema.js";
import { isFenced, type Line } from "./markdown-lines.js";
import { takeOwnIds } from "./own-ids.js";
import type { Plan, PlanStep, PlanWarning } from "./plan.js";
import { limitSteps } from "./size-limits.js";
import { commandsIn, takeOutCheck } from "./step-check.js";

// GSD's steps are <task> elements. The file is not XML, since code stands in it unescaped, so no XML parser can read it.

const OPENING = /^(\s*<task(?:\s[^<>]*)?)>/;
/** But "the test fails if the port is taken" says what a passing test guards. */
const FAILS = /\btests? (?:\w+ )?fail(?:s|ing)?\b(?! (?:if|when|on|without|unless)\b)/i;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

const elements = (text: string, name: string): string[] =>
  [...text.matchAll(new RegExp(`<${name}>([\\s\\S]*?)</${name}>`, "g"))].map(([, inner = ""]) =>
    inner
      .replace(/^\s*<!\[CDATA\[|\]\]>\s*$/g, "")
      .replace(/&(amp|lt|gt|quot|apos);/g, (_, entity: string) => ENTITIES[entity] ?? "")
      .trim(),
  );

export function readGsdPlan(source: string, lines: readonly Line[]): Plan | undefined {
  const first = lines.findIndex((line) => OPENING.test(line.text) && !isFenced(line));
  if (first < 0 || !source.includes("</task>")) return undefined;
  const openings = lines.slice(first).filter(({ text }) => OPENING.test(text));
  limitSteps(openings.length);
  const warnings: PlanWarning[] = [];
  let gate: PlanStep | undefined;
  const steps = openings.map((line, index): PlanStep => {
    const [whole = "", tag = ""] = OPENING.exec(line.text) ?? [];
    const [raw = ""] = source.slice(line.offset + whole.length, openings[index + 1]?.offset).split("</task>");
    const body = raw.replace(/\r\n?/g, "\n");
    const [content = tag.trim()] = ["name", "title", "what-built", "decision", "action"].flatMap((name) =>
      elements(body, name),
    );
    const state = /\sstatus=["']([^"']*)["']/.exec(tag);
    const isDone = statusField.find(state?.[1]) === "completed";
    // A checkpoint is a person's to pass, and the tasks after it wait for that.
    const checkpoint = /\stype=["'](checkpoint[^"']*)/.exec(tag)?.[1];
    const offset = line.offset + (state?.index ?? tag.length);
    const step: PlanStep = {
      line: line.number,
      content,
      status: isDone ? "completed" : checkpoint ? "blocked" : "pending",
      reason: isDone ? undefined : checkpoint,
      detail: body.replace(/<name>[\s\S]*?<\/name>/, "").trim() || undefined,
      after: gate && [gate],
      ticks: [{ offset, length: state?.[0].length ?? 0, done: ' status="done"', open: "" }],
    };
    if (checkpoint) gate = step;
    takeOutCheck(step, warnings, checksIn(body, content));
    return step;
  });
  takeOwnIds(steps, lines, warnings);
  return { title: elements(source, "objective")[0]?.split(/[\r\n]|(?<=\.) /)[0], reading: "gsd", steps, warnings };
}

function checksIn(body: string, name: string): string[] {
  const isRed = /\bRED\b|[Ff]ailing tests?/.test(name) && !/green|pass|implement|fix/i.test(name);
  const failsWhenDone = (done: string): boolean => FAILS.test(done) && !/green|pass/i.test(done);
  if (isRed || elements(body, "done").some(failsWhenDone)) return [];
  const automated = elements(body, "automated").filter((text) => !/^(?:MISSING|N\/A|none|manual)\b/i.test(text));
  const whole = (text: string, otherwise: string[]): string[] => (commandsIn(text)[0] ? commandsIn(text) : otherwise);
  if (automated.length > 0) return automated.flatMap((text) => whole(text, [text]));
  return elements(body, "verify").flatMap((text) => whole(text, text.split("\n").flatMap(commandsIn)));
}
