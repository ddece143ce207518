import { execSync } from "node:child_process";
import { expect, it } from "vitest";
import { writingPartOf } from "../../src/shell/writing-part.js";
import { readTree, scratch } from "../support/scratch.js";
import { LINES } from "./lines.js";
import { forEachLine } from "./pwsh.js";

const SETUP = `git init -q --template= && git config user.name a && git config user.email a@example.com &&
  git add . && git commit -qm first && git branch old && echo d >> b.txt`;

const RUN = `
  function Get-State {
    foreach ($entry in [IO.DirectoryInfo]::new($PWD.Path).GetFileSystemInfos('*', 'AllDirectories')) {
      if ($entry -is [IO.DirectoryInfo]) { $entry.FullName }
      elseif ($entry.Name -ne 'index') { "$($entry.FullName) $($entry.Attributes) $($entry.Length) $($entry.LastWriteTime.Ticks)" }
    }
  }
  $before = "$(Get-State)"
  $Error.Clear()
  $global:LASTEXITCODE = 0
  try { & ([scriptblock]::Create($line)) | Out-String | Out-Null } catch {}
  @{ line = $line; succeeded = $Error.Count + $LASTEXITCODE -eq 0; changed = $before -cne "$(Get-State)" }`;

function project() {
  const folder = scratch({ "a.txt": "b\na\na\n", "b.txt": "2\n1\n", "src/c.txt": "c\n", "src/d.txt": "d\n" });
  execSync(SETUP, { cwd: folder, env: { PATH: process.env.PATH, HOME: folder, GIT_CONFIG_NOSYSTEM: "1" } });
  const run = (lines: string[]) =>
    forEachLine<{ line: string; succeeded: boolean; changed: boolean }>(lines, RUN, folder);
  return { run, files: () => readTree(folder, /\.git\/index$/) };
}

it("changes no file with any line that it allows", () => {
  const { run, files } = project();
  const before = files();
  const results = run(LINES.filter((line) => writingPartOf(line, "powershell") === undefined));
  expect(results.filter(({ changed }) => changed)).toEqual([]);
  expect(files()).toEqual(before);
  expect(results.filter(({ succeeded }) => succeeded).length).toBeGreaterThan(LINES.length / 4);
});

it("denies lines that look like reading and really write", () => {
  const lines = [
    "ls src\\; del src\\c.txt",
    "Get-ChildItem src | % Delete",
    "echo 'a’; ni one; ‘b'",
    "ls #\rni two",
    "echo ('three' -as 'IO.StreamWriter')",
    "sort a.txt -o four",
    "git diff 'HEAD'--output=five",
    "(gi a.txt).Replace('b.txt', 'six')",
  ];
  expect(lines.filter((line) => writingPartOf(line, "powershell") === undefined)).toEqual([]);
  const results = project().run(lines);
  expect(results.map(({ line, changed }) => changed && line)).toEqual(lines);
});
