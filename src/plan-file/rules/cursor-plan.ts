import { TaskkeelError } from "../../errors/errors.js";
import { invalid } from "../../schema/fields.js";
import { statusField } from "../../task/rules/todo-schema.js";
import { oneLine } from "../../text/lines.js";
import { linkByKey } from "./links.js";
import { FRONT_MATTER, type Line, splitLines } from "./markdown-lines.js";
import type { Plan, PlanStep, PlanWarning } from "./plan.js";
import { limitSteps } from "./size-limits.js";
import { takeOutCheck } from "./step-check.js";

/** Cursor's steps are the `todos` of the front matter. Each is parsed alone, since the YAML parser tells no positions. */
export async function readCursorPlan(source: string): Promise<Plan | undefined> {
  const lines = splitLines(FRONT_MATTER.exec(source)?.[0] ?? "").slice(0, -1);
  const start = lines.findIndex(({ text }) => /^todos:\s*$/.test(text));
  const items: Line[][] = [];
  let dash: string | undefined;
  for (const line of start < 0 ? [] : lines.slice(start + 1)) {
    if (/^[^\s#-]/.test(line.text)) break;
    dash ??= /^\s*- /.exec(line.text)?.[0];
    if (dash && line.text.startsWith(dash)) items.push([]);
    items.at(-1)?.push(line);
  }
  if (!items.flat().some(({ text }) => /\bcontent:/.test(text))) return undefined;
  limitSteps(items.length);

  const { load, FAILSAFE_SCHEMA } = await import("js-yaml");
  const warnings: PlanWarning[] = [];
  const waits = new Map<PlanStep, string[]>();
  for (const item of items) {
    const [{ number: line, offset, text: first }] = item as [Line];
    let todo: Record<string, unknown>;
    try {
      [todo = {}] = load(item.map(({ text }) => text).join("\n"), { schema: FAILSAFE_SCHEMA }) as [typeof todo];
    } catch (cause) {
      throw new TaskkeelError("invalid_argument", (m) => m.plan.atLine(line, m.plan.notYaml), { cause });
    }
    const { id, content, status: word, dependencies } = todo ?? {};
    if (typeof content !== "string" || !content.trim())
      throw invalid((m) => m.plan.atLine(line, m.required("content")));
    const status = statusField.find(word ?? "pending");
    if (!status) warnings.push({ line, text: (m) => m.plan.unknownStatus(oneLine(String(word), 60)) });

    const margin = first.search(/[^\s-]/);
    const field = new RegExp(`^((?:[ -]{${margin}}|\\s*- \\{(?:.*,)? *)status: *["']?)([\\w -]*\\w)`);
    const written = item.flatMap(({ text, offset }) => {
      const [, before, value = ""] = field.exec(text) ?? [];
      return before ? { offset: offset + before.length, length: value.length, done: "completed", open: "pending" } : [];
    });
    const separator = `${source.includes("\r\n") ? "\r\n" : "\n"}${" ".repeat(margin)}`;
    const added = { offset: offset + margin, length: 0, done: `status: completed${separator}`, open: "" };
    const ticks = written.length > 0 || "status" in todo || first[margin] === "{" ? written : [added];
    const key = typeof id === "string" ? oneLine(id, 64) || undefined : undefined;
    const step: PlanStep = { line, key, content, status: status ?? "pending", ticks };
    takeOutCheck(step, warnings);
    waits.set(step, Array.isArray(dependencies) ? dependencies.map(String) : []);
  }

  linkByKey(waits, warnings);
  const name = lines.map(({ text }) => /^name: *(["']?)([^|>].*)\1\s*$/.exec(text)?.[2]).find(Boolean);
  return { title: name, reading: "cursor", steps: [...waits.keys()], warnings };
}
