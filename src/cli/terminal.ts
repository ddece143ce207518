import { styleText } from "node:util";
import { eastAsianWidth } from "get-east-asian-width";
import { oneLine } from "../text/lines.js";

const STYLES = ["bold", "dim", "cyan", "green", "red", "yellow"] as const;

export type Paint = Record<(typeof STYLES)[number], (text: string) => string>;

/** A table cell, and how to colour it once its width is known. */
export type Cell = string | [text: string, paint: (text: string) => string];

export function paintFor(stream: NodeJS.WriteStream): Paint {
  const hasColours = Boolean(stream.isTTY) && stream.hasColors();
  const painters = STYLES.map((style) => [
    style,
    (text: string): string => (hasColours ? styleText(style, text, { validateStream: false }) : text),
  ]);
  return Object.fromEntries(painters) as Paint;
}

/** Characters that could move the cursor, retitle the window or reverse a line. */
const CONTROLS = /[^\P{Cc}\n\t]|\p{Bidi_Control}/gu;
/** The same, and before them the colours that `Paint` writes. */
const COLOURS_AND_CONTROLS = new RegExp(`(\u001b\\[\\d+m)|${CONTROLS.source}`, "gu");

export function printable(text: string): string {
  return text.replace(CONTROLS, "\ufffd");
}

/** All output goes through here, so that a view which forgets `printable` can let no more than a colour through. */
export function print(painted: string): void {
  console.log(painted.replace(COLOURS_AND_CONTROLS, (_control, colour?: string) => colour ?? "\ufffd"));
}

/** JSON that parses to the same value, and is safe on a terminal. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value).replace(
    CONTROLS,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** The columns that `text` takes on screen, where a Chinese character takes two. */
export function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  const visible = [...text.replace(/[\p{Mn}\p{Cf}]/gu, "")];
  return visible.reduce((width, character) => width + eastAsianWidth(character.codePointAt(0) ?? 0), 0);
}

export function table(rows: readonly Cell[][]): string {
  const texts = rows.map((row) => row.map((cell) => printable(oneLine(typeof cell === "string" ? cell : cell[0]))));
  const widths = (texts[0] ?? []).map((_, column) => Math.max(...texts.map((row) => widthOf(row[column] ?? ""))));
  const line = (row: string[], index: number): string =>
    row
      .flatMap((text, column) => {
        if (widths[column] === 0) return [];
        const cell = rows[index]?.[column];
        const painted = Array.isArray(cell) && text !== "" ? cell[1](text) : text;
        return painted + " ".repeat((widths[column] ?? 0) - widthOf(text));
      })
      .join("  ")
      .trimEnd();
  return texts.map(line).join("\n");
}

/** Reports on stderr once a job has proved long: in place on a terminal, else a line every few seconds. */
export function progressReporter(
  describe: (done: number, total: number) => string,
): (done: number, total: number) => void {
  let due: number | undefined;
  let shown = false;
  return (done, total) => {
    due ??= Date.now() + 300;
    if (done === total ? !shown : Date.now() < due) return;
    const { stderr } = process;
    due = Date.now() + (stderr.isTTY ? 100 : 2000);
    shown = done < total;
    stderr.write(stderr.isTTY ? `\r\x1b[K${shown ? describe(done, total) : ""}` : `${describe(done, total)}\n`);
  };
}
