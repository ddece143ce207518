import fc from "fast-check";
import { expect, it } from "vitest";
import { parsePowerShell } from "../../src/shell/windows/powershell-syntax.js";
import { writingPartOf } from "../../src/shell/writing-part.js";
import { LINES } from "./lines.js";
import { forEachLine } from "./pwsh.js";

const PARSE = `
  $errors = $null
  $tree = [Management.Automation.Language.Parser]::ParseInput($line, [ref]$null, [ref]$errors)
  $commands = @()
  $effects = @()
  foreach ($node in $tree.FindAll({ $true }, $true)) {
    switch ($node.GetType().Name) {
      CommandAst { $commands += "$($node.GetCommandName())" }
      FileRedirectionAst { $effects += "> $($node.Location)" }
      InvokeMemberExpressionAst { $effects += "call $($node.Member)" }
      AssignmentStatementAst { $effects += "set $($node.Left)" }
      ConvertExpressionAst { $effects += "cast $($node.Type)" }
      UnaryExpressionAst { if ("$($node.TokenKind)" -match 'PlusPlus|MinusMinus') { $effects += "set $($node.Child)" } }
    }
  }
  @{ line = $line; broken = $errors.Count -gt 0; commands = $commands; effects = $effects }`;

const HARMLESS = /^(> \$null|call (ToUpper|Round)|set \$\w+)$/i;
const PIECES = [..."'\"`$(){}[]@#&|;,.:<>=+-!%?\\ \n", "''", '""', "$(", "--", "; ni out;", " 2>&1", "$x", ".Delete()"];

// These lines are only parsed, so they may say anything.
it("finds the same commands as PowerShell's own parser in damaged lines that it allows", () => {
  const change = fc.tuple(fc.nat(200), fc.nat(1), fc.constantFrom(...PIECES));
  const damaged = fc
    .tuple(fc.constantFrom(...LINES), fc.array(change, { minLength: 1, maxLength: 3 }))
    .map(([line, changes]) =>
      changes.reduce((text, [place, removed, piece]) => {
        const at = place % (text.length + 1);
        return text.slice(0, at) + piece + text.slice(at + removed);
      }, line),
    );
  const lines = new Set([...LINES, ...fc.sample(damaged, { seed: 1, numRuns: 100_000, unbiased: true })]);
  const allowed = [...lines].filter((line) => writingPartOf(line, "powershell") === undefined);

  type Parsed = { line: string; broken: boolean; commands: string[]; effects: string[] };
  // PowerShell runs nothing of a line that it cannot parse.
  const parsed = forEachLine<Parsed>(allowed, PARSE).filter(({ broken }) => !broken);
  const differs = ({ line, commands, effects }: Parsed) => {
    const found = parsePowerShell(line)?.map(({ name }) => name) ?? [];
    return found.sort().join() !== commands.sort().join() || !effects.every((effect) => HARMLESS.test(effect));
  };
  expect(parsed.filter(differs)).toEqual([]);
  expect(parsed.length).toBeGreaterThan(2000);
});
