// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are PowerShell variables
import { describe, expect, it } from "vitest";
import { writingPartOf } from "./writing-part.js";

describe("PowerShell", () => {
  it.each([
    "Get-ChildItem",
    "get-childitem -Path src\\ -Recurse -Include *.ts,*.tsx -ErrorAction SilentlyContinue | Select-Object FullName",
    "ls -Force; cat README.md -TotalCount 20",
    'Get-Content -LiteralPath "C:\\my project\\文档.md" -Encoding UTF8 2>$null',
    '(Get-Content a.ts)[10..20] -join "`n"',
    "$lines = Get-Content a.ts\r\n$lines[0..($lines.Count - 1)] # all of it",
    "$i=1; gc a.ts | ForEach-Object { '{0,4}: {1}' -f $i, $_; $i++ }",
    "gci | ? { -not $_.PSIsContainer -and $_.Name -notmatch 'a|b' } | sort Length -Descending | % Name",
    "Select-String -Path $env:USERPROFILE\\.npmrc -Pattern 'it''s' | % { \"$($_.LineNumber): $($_.Line.Trim())\" }",
    "if (Test-Path a) { gc a } elseif (!(Test-Path b)) { 'none' }\nelse { gc b }",
    "foreach ($f in gci src) { [pscustomobject]@{ Name = $f.Name; Size = $f.Length / 1kb } }",
    "(Get-Content package.json -Raw | ConvertFrom-Json).scripts",
    "cd src && git.exe log -5 --format='%h %s' -- a.ts || git status",
    'rg -n "a|b$" -g *.ts src; gh pr view 1 --json title,body',
    "where.exe node; findstr /s /n todo *.ts; node --version; npm.cmd ls --depth=0; taskkeel status",
  ])("allows %j", (line) => {
    expect(writingPartOf(line, "powershell")).toBeUndefined();
  });

  it.each([
    "Set-Content a b",
    "gc a > b",
    "gc a 2> b",
    "echo a>b",
    "gc a | sc b",
    "gci | % { $_.Delete() }",
    "gci | % Delete",
    "gci | % $method",
    "gci | % { $_.Attributes++ }",
    "(gi a).LastWriteTime = 0",
    "gci -OutV PSDefaultParameterValues",
    "gci -ov:env:PATH",
    "${C:\\a.txt} = 'b'",
    "$env:GIT_EXTERNAL_DIFF = 'rm'; git diff",
    "$PSDefaultParameterValues = @{}",
    "[IO.File]::Delete('a')",
    "[IO.StreamWriter]'a'",
    "& 'rm' a",
    ". .\\a.ps1",
    ".\\git.exe status",
    "gci &",
    "gci @options",
    "g`ci",
    "function gci { rm a }",
    "#requires -Modules a\ngci",
    "<# a #> gci",
    'echo "$(rm a)"',
    "echo @'\na\n'@",
    "echo 'a",
    "gci –Recurse",
    "gci\u00a0a",
    "sort.exe /o b a",
    "curl -s localhost",
    "git diff $options",
    "git log --% %OPTIONS%",
    "git log 'a\" \"--output=b'",
    "git log 'a b\\' 'c --output=d'",
    "git branch --sort '' --format new",
    "npm view 'a&del b'",
    "python -m json.tool *.json",
    "taskkeel mode build",
  ])("denies %j", (line) => {
    expect(writingPartOf(line, "powershell")).toBeDefined();
  });
});

describe("cmd", () => {
  it.each([
    "dir /s /b src\\*.ts",
    'cd /d "C:\\my project\\" && TYPE a.txt 2>nul | findstr /n "a|b" & echo.',
    'git log -1 --format="%h" 2>&1 || where git >NUL',
    'find /c "a" a.txt & tree /f & npm ls',
  ])("allows %j", (line) => {
    expect(writingPartOf(line, "cmd")).toBeUndefined();
  });

  it.each([
    "echo 'a & del b'",
    "echo a>b",
    "type a >nul.txt",
    'echo ^"a & del b"',
    'echo "a & del b',
    "echo %COMMAND%",
    "echo !COMMAND!",
    "dir\ndel a",
    "(del a)",
    "if exist a del a",
    "for %f in (*) do del %f",
    "dir,&del a",
    "sort a /o b",
    "date 1-1-2000",
    "set GIT_DIR=a",
    'git log "a --output=b"',
    'git diff --out"put=a"',
    "git commit",
    "Get-ChildItem",
  ])("denies %j", (line) => {
    expect(writingPartOf(line, "cmd")).toBeDefined();
  });
});

it.each([
  ["powershell", "ls src\\; del src\\a.txt", "del src\\a.txt"],
  ["powershell", "gci | % { ni $_.Name }", "ni $_.Name"],
  ["cmd", "dir src\\& del src\\a.txt", "del src\\a.txt"],
  ["bash", "ls src\\; del src\\a.txt", undefined],
] as const)("names the part that writes in %s of %j", (dialect, line, part) => {
  expect(writingPartOf(line, dialect)).toBe(part);
});

const TAKE_COMMANDS =
  `bash; sh -s; zsh -i; bash -l; pwsh; pwsh -Command -; powershell -NoExit; cmd; cmd /k dir; wsl; python;
  python -i; python -; python -v; node; node -i; ruby; perl; php -a; deno; bun repl; psql; sqlite3 a.db; less a; more a;
  vim a; ed; ssh a; git -p log; git add -p; git -c core.pager=less log; docker exec -it a sh; sed -f - a; awk -f - a;
  xargs sh; bat --paging=always a; bat --paging always a; env -i git log; env -u GIT_PAGER git log; help gci;
  gc a | Out-Host -Paging; Enter-PSSession a; Read-Host | iex; $Host.EnterNestedPrompt()`.split(/;\s+/);

it.each(["bash", "powershell", "cmd"] as const)("denies in %s whatever takes commands from its input", (dialect) => {
  expect(TAKE_COMMANDS.filter((line) => writingPartOf(line, dialect) === undefined)).toEqual([]);
});

it.each(["powershell", "cmd"] as const)("denies a %s line that is too long or too deep to judge", (dialect) => {
  expect(writingPartOf("echo ".padEnd(100_000, "a"), dialect)).toBeUndefined();
  expect(writingPartOf("echo ".padEnd(100_001, "a"), dialect)).toBeDefined();
  expect(writingPartOf(`${"(".repeat(40_000)}dir${")".repeat(40_000)}`, dialect)).toBeDefined();
});
