import fc from "fast-check";
import { expect, it } from "vitest";
import { readingOf } from "../readings.js";
import { writingPartOf } from "../writing-part.js";
import { checkRunIn, shapeIn } from "./check-run.js";
import { windowsActions } from "./edits.js";
import { parsePowerShell } from "./powershell-syntax.js";

// test/powershell compares the parser with the real one. These hold for any text, and need no PowerShell.

const PIECES = [
  ..."'\"`$(){}[]@#&|;,.:<>=+-!%?\\ \n\r\t’",
  ...[
    "ls ",
    "echo ",
    "cd ",
    "npm test",
    "if (",
    ") {",
    "foreach ($x in ",
    "$x",
    "$(",
    "@{a=",
    " && ",
    " 2>&1",
    " -eq 1",
  ],
];
const soup = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 14, size: "max" });

/** Each of these runs the line that it is given. */
const FORMS: ((line: string) => string)[] = [
  (line) => `pwd; ${line}`,
  (line) => `pwd # it's (here\r\n${line}`,
  (line) => `echo 'a''b', "c\`"d"; ${line}`,
  (line) => `echo $(${line})`,
  (line) => `$found = @(${line})[0]`,
  (line) => `if ($x -eq 1) { pwd } else { ${line} }`,
  (line) => `foreach ($n in 1..2) { ${line} }`,
  (line) => `ls | select @{n='a'; e={ ${line} }}`,
];

const damaged = fc
  .tuple(fc.constantFrom(...FORMS), fc.nat(60), fc.constantFrom(...PIECES))
  .map(([form, at, piece]) => [...form("npm test")].toSpliced(at, 1, piece).join(""));
const anyText = fc.oneof(soup, damaged, fc.string({ unit: "binary" }));

// The readers are called without the guard that turns a crash into a cautious answer.
it("reads any text without throwing, and reports only commands that stand in it", () => {
  let understood = 0;
  const property = fc.property(anyText, anyText, (line, check) => {
    const commands = parsePowerShell(line) ?? [];
    understood += commands.length;
    for (const { name, source } of commands) {
      expect(line.replaceAll("\r\n", "\n")).toContain(source);
      expect(source.slice(0, name.length)).toBe(name);
    }
    for (const dialect of ["powershell", "cmd"] as const) {
      expect(writingPartOf(line, dialect)).not.toBe("");
      expect(windowsActions(line, [check], dialect)).toBeInstanceOf(Array);
      expect(readingOf(dialect).editsFiles(line, { checks: [check], isProjectFile: () => true })).toBeTypeOf("boolean");
      expect(checkRunIn(dialect, line, check)).toHaveProperty("kind");
      expect(shapeIn(dialect, check)).toHaveProperty("command");
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(understood).toBeGreaterThan(100);
});

it("finds a write however it is nested, and whatever follows it", () => {
  const property = fc.property(fc.array(fc.constantFrom(...FORMS), { maxLength: 5 }), soup, (forms, rest) => {
    const nested = (command: string) => forms.reduce((line, form) => form(line), command);
    expect(writingPartOf(nested("Get-Item a"), "powershell")).toBeUndefined();
    expect(writingPartOf(nested("Remove-Item a"), "powershell")).toBe("Remove-Item a");
    expect(writingPartOf(`${nested("Remove-Item a")}\n${rest}`, "powershell")).toBeDefined();
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
});

it("takes whatever stands in single quotes for one argument", () => {
  const plain = soup.filter((text) => !/[\r’]/.test(text));
  const property = fc.property(plain, (text) => {
    expect(parsePowerShell(`echo '${text.replaceAll("'", "''")}'`)).toMatchObject([{ name: "echo", args: [{ text }] }]);
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

it("denies a write below nesting that exhausts the stack", () => {
  for (const opening of ["(", "$(", "{", '"$(', "@{a="])
    expect(writingPartOf(`echo ${opening.repeat(15_000)}ni a`, "powershell")).toBeDefined();
});
