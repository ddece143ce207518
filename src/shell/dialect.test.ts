import { expect, it } from "vitest";
import { dialectOf } from "./dialect.js";

it.each([
  ["C:\\Program Files\\PowerShell\\7\\pwsh.exe", "powershell"],
  ["PowerShell.EXE", "powershell"],
  ["C:/Windows/System32/cmd.exe", "cmd"],
  ["C:\\Git\\bin\\bash.exe", "bash"],
  ["/bin/zsh", "bash"],
  ["/usr/bin/fish", undefined],
  ["python", undefined],
  [undefined, undefined],
])("takes the shell %j for %s", (shell, dialect) => {
  expect(dialectOf(shell)).toBe(dialect);
});
