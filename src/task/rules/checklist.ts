import { joinLines } from "../../text/lines.js";
import type { TodoStatus } from "./todo.js";

export interface ListItem {
  content: string;
  status?: TodoStatus;
  detail?: string;
}

const BOXES: [marks: string, status: TodoStatus][] = [
  [" ", "pending"],
  ["xX✓✔✅√", "completed"],
  ["-~>/*", "in_progress"],
  ["!", "blocked"],
];
const BULLET = /^(?:[-*+•](?:\s+|(?=\[.\]))|\d+[.)]\s+|\d+、\s*)/;
const BOX = /^\[(.?)\ufe0f?\]\s*/u;
/** A box that was cut off before its end. */
const OPEN_BOX = /^\[.?$/u;
/** A heading, or a line that introduces the list. */
const CAPTION = /^#+ |[:：]$/;

/** The items of a Markdown list or checklist, or nothing if `text` is anything else. */
export function readChecklist(text: string): ListItem[] | undefined {
  const items: ListItem[] = [];
  let boxIndent = 0;
  // A line break that was escaped once too often still ends an item, if another follows it.
  for (const line of text.split(/\n|\\n(?=(?:[-*+] )?\[.?\] )/)) {
    const trimmed = line.trim();
    const item = readItem(trimmed);
    const last = items.at(-1);
    const indent = line.length - line.trimStart().length;
    if (item && !item.status && last?.status && indent > boxIndent) last.detail = joinLines(last.detail, trimmed);
    else if (item) {
      items.push(item);
      boxIndent = indent;
    } else if (trimmed === "" || CAPTION.test(trimmed)) continue;
    else if (last && /^\s/.test(line)) last.content += ` ${trimmed}`;
    else return undefined;
  }
  return items.length > 0 ? items : undefined;
}

function readItem(line: string): ListItem | undefined {
  const rest = line.replace(BULLET, "");
  const [box = "", mark] = BOX.exec(rest) ?? [];
  const status = mark === undefined ? undefined : BOXES.find(([marks]) => marks.includes(mark))?.[1];
  if (status) return { content: rest.slice(box.length), status };
  return rest === line ? undefined : { content: OPEN_BOX.test(rest) ? "" : rest };
}
