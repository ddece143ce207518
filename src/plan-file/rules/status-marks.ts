import { statusField } from "../../task/rules/todo-schema.js";
import type { PlanStep, Tick } from "./plan.js";

// How a heading, a list item or a table's row says that it is done without a checkbox, and how that is written back.

const SIGN = String.raw`[✅✔✓☑🔄🚧⏳⬜☐🔲]\ufe0f?`;
const WORD = "(?:done|completed?|in.progress|pending|not.started|todo|已完成|完成|进行中|未开始|待办)";
const IN_TITLE = new RegExp(
  [
    String.raw`(?<=^|\d[:：.]? )${SIGN} *(?![\s:：]|${WORD}\W*$)(?=\S)`, // ✅ Task 2: Paint
    String.raw`(?<=\d) ?(?:${SIGN}|[(（[](?:${WORD}|done[ ,][^()]{1,40})[)）\]])(?=[:：])`, // Task 2 (done): Paint
    String.raw` ?${SIGN}(?: *[*(（]*${WORD}[*)）]*)?(?= *(?:[(（][^()]*[)）])?\**$)`, // Task 2: Paint ✅ Done
    String.raw`(?: ?[(（[]| [—–-] )\**${WORD}\**[)）\]]?$`, // Task 2: Paint (done)
  ].join("|"),
  "giu",
);
const FIELD_SIGN = /^[*`]*(\p{Extended_Pictographic}\ufe0f?|[✓☐]|\[[ xX]\])?/u;
const FIELD_WORD = /^[ *`]*((?:(?:in|not|on|to)[ _-])?\p{L}+)[*`]*/iu;

export type Marked = Pick<PlanStep, "status"> & { ticks: Tick[] };

function statusOf(mark: string): PlanStep["status"] {
  if (/[✅✔✓☑]|\[x\]/iu.test(mark)) return "completed";
  if (/[🔄🚧]/u.test(mark)) return "in_progress";
  return statusField.find(FIELD_WORD.exec(mark.replace(/^\P{L}+/u, ""))?.[1]) ?? "pending";
}

/** `title` starts at `offset` in the file. One that has no mark is ticked with ✅ in front. */
export function markedTitle(title: string, offset: number, field?: Marked): Marked & { content: string } {
  const marks = [...title.matchAll(IN_TITLE)];
  const ticks = marks.map(({ 0: mark, index }) => {
    const done = mark.endsWith(" ") || index === 0 ? "✅ " : " ✅";
    return { offset: offset + index, length: mark.length, done, open: "" };
  });
  const statuses = [...marks.map(([mark]) => statusOf(mark)), field?.status];
  ticks.push(...(field?.ticks ?? []));
  // Text in front of a fence, a quotation or an inner list would make it something else.
  if (ticks.length === 0 && /^(?!```|~~~|[>#<]|[-*+](?:\s|$)|---|\d+[.)](?:\s*$))\S/.test(title))
    ticks.push({ offset, length: 0, done: "✅ ", open: "" });
  const status = statuses.includes("completed") ? "completed" : (statuses[0] ?? "pending");
  return { content: title.replace(IN_TITLE, ""), status, ticks };
}

/** The value of a status column, or of a line such as "Status: done". It is ticked in its own style. */
export function markedField(value: string, offset: number): Marked {
  const [start = "", sign = ""] = FIELD_SIGN.exec(value) ?? [];
  const [next = "", first = ""] = FIELD_WORD.exec(value.slice(start.length)) ?? [];
  const word = statusField.find(first) || first.startsWith("待") ? first : "";
  const mark = word ? start + next : sign && start;
  const signs = sign.startsWith("[") ? ["[x]", "[ ]"] : sign || !word ? ["✅", "⬜"] : [];
  const words = !word ? [] : /^[a-z]/i.test(word) ? ["Done", "Pending"] : ["已完成", "未开始"];
  const [done = "", open = ""] = [0, 1].map((at) => [signs[at], words[at]].filter(Boolean).join(" "));
  return { status: statusOf(mark), ticks: [{ offset, length: mark.length, done, open }] };
}
