import { describe, expect, it } from "vitest";
import { readingOf } from "./readings.js";
import { workDone } from "./work-done.js";

const GUARD = "; if (-not $?) { exit 1 }";

describe("a check", () => {
  it.each([
    ["powershell", "npm  test 2>&1", "npm test", undefined],
    ["powershell", 'pytest -k "a b";', "pytest -k 'a b'", undefined],
    ["powershell", "Set-Location -LiteralPath 'my app\\web'; npm test", "npm test", ["my app/web"]],
    ["powershell", "& '.\\my tests.ps1'", "& '.\\my tests.ps1'", undefined],
    ["powershell", "npm run build && npm test", "npm run build && npm test", undefined],
    ["powershell", `tsc${GUARD}; vitest run${GUARD}`, "tsc && vitest run", undefined],
    ["cmd", 'cd /d "D:\\my app" && tsc && vitest run', "tsc && vitest run", ["D:/my app"]],
  ] as const)("counts in %s as %j", (dialect, line, check, cds) => {
    expect(readingOf(dialect).checkRun(line, check)).toEqual({ kind: "decisive", rest: "", cds });
  });

  it.each([
    ["powershell", "npm test | Select-Object -Last 5", "npm test"],
    ["powershell", "npm test; echo done", "npm test"],
    ["powershell", "npm test; exit $?", "npm test"],
    ["powershell", "npm test || exit 1", "npm test"],
    ["powershell", "exit 0; npm test", "npm test"],
    ["powershell", "{ npm test; }", "npm test"],
    ["powershell", "npm test &", "npm test"],
    ["powershell", "npm run build; npm test", "npm run build && npm test"],
    ["powershell", "tsc && vitest run", "tsc && vitest run"],
    ["powershell", "diff a b", "diff a b"],
    ["powershell", "Invoke-Pester", "Invoke-Pester"],
    ["powershell", "node -e 'assert(\"a\")'", "node -e 'assert(\"a\")'"],
    ["cmd", "npm test & echo done", "npm test"],
    ["cmd", "cd D:\\app && npm test", "npm test"],
    ["cmd", "node -e 'fail'", "node -e 'fail'"],
    ["cmd", "start npm test", "start npm test"],
  ] as const)("does not count in %s as %j", (dialect, line, check) => {
    expect(readingOf(dialect).checkRun(line, check)).toEqual({ kind: "masked" });
  });

  it.each([
    ["powershell", "echo 'npm test'"],
    ["powershell", "# npm test"],
    ["powershell", "npm test -- a"],
    ["powershell", "n\\pm test"],
    ["cmd", "echo a; npm test"],
    ["cmd", ""],
  ] as const)("is not seen in %s in %j", (dialect, line) => {
    expect(readingOf(dialect).checkRun(line, "npm test")).toEqual({ kind: "absent" });
  });

  it.each(["powershell", "cmd"] as const)("counts in %s when it is run as advised", (dialect) => {
    const { shapeOf, countingLine, checkRun } = readingOf(dialect);
    const shape = shapeOf('cd web && tsc && vitest run "a b"');
    expect(shape).toEqual({ folder: "web", command: 'tsc && vitest run "a b"' });
    expect(checkRun(countingLine(shape, "C:\\it's here"), shape.command)).toMatchObject({ cds: ["C:/it's here"] });
  });
});

describe("an edit", () => {
  const edited = (dialect: "powershell" | "cmd", line: string) =>
    workDone(line, { outcome: "success", output: "" }, [], dialect).edited.map(({ path }) => path);

  it.each([
    ["powershell", "(gc src\\a.ts) -replace 'a', 'b' | Set-Content -Encoding utf8 src\\a.ts", ["src/a.ts"]],
    ["powershell", "@'\nit's; del b\n'@ | Out-File -FilePath 'my file.ts'", ["my file.ts"]],
    ["powershell", "ls src\\; Remove-Item a,b -Force", ["a", "b"]],
    ["powershell", "Copy-Item -Destination b -Path a", ["b"]],
    ["powershell", "echo a >> b 2>$null", ["b"]],
    ["powershell", "git stash; Set-Content a b", ["a"]],
    ["powershell", "prettier.cmd --write a.ts", ["a.ts"]],
    ["powershell", "gc a 2>&1 | sls 'del b > c'; Remove-Item a -WhatIf", []],
    ["cmd", "echo 'a & del /q src\\b 2>nul", ["src/b"]],
  ] as const)("is found in %s in %j", (dialect, line, paths) => {
    expect(edited(dialect, line)).toEqual(paths);
  });

  it.each(["gci *.ts | Remove-Item", "[System.IO.File]::WriteAllText($path, $text)", "git.exe restore ."])(
    "counts in %j, whose files are not named",
    (line) => {
      expect(readingOf("powershell").editsFiles(line, { checks: [], isProjectFile: () => true })).toBe(true);
    },
  );
});

it("gives the trail a test run's outcome only where the exit code shows it", () => {
  const outcome = (line: string) => workDone(line, { outcome: "success", output: "" }, [], "powershell").run?.outcome;
  expect(["cd src\\; npm test", "npm test; exit $?", "gci"].map(outcome)).toEqual(["success", "unknown", undefined]);
});
