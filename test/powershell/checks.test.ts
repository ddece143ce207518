import { expect, it } from "vitest";
import { readingOf } from "../../src/shell/readings.js";
import { scratch } from "../support/scratch.js";
import { exitCode } from "./pwsh.js";

const { checkRun, countingLine, shapeOf } = readingOf("powershell");

/** Most hosts report PowerShell's own exit code. Claude Code prefers that of the last program. */
const HOSTS = [
  (line: string) => line,
  (line: string) => `${line}\n$worked = $?; exit ($LASTEXITCODE ?? [int](-not $worked))`,
];

function exitCodes(line: string) {
  const folder = scratch({ "a.txt": "a\n", "app/a.txt": "a\n" });
  return HOSTS.map((host) => exitCode(host(line), folder));
}

it.each([
  ["grep -q a a.txt", 0],
  ["grep -q b a.txt", 1],
  ["cd app && grep -q a a.txt && git --version", 0],
  ["grep -q b a.txt && git --version", 1],
  ["git --version && not-installed", 1],
])("advises a line for %j that counts, and exits with %i", (check, code) => {
  const shape = shapeOf(check);
  const line = countingLine(shape, shape.folder);
  expect(checkRun(line, shape.command).kind).toBe("decisive");
  expect(exitCodes(line)).toEqual([code, code]);
});

it.each([
  ["Test-Path missing.txt", "Test-Path missing.txt"],
  ["grep -q b a.txt; git --version", "grep -q b a.txt"],
  ["git --version && not-installed", "git --version && not-installed"],
  ["'not-installed'", "not-installed"],
])("does not count %j, which can exit with 0 though its check fails", (line, check) => {
  expect(exitCodes(line)).toContain(0);
  expect(checkRun(line, check).kind).toBe("masked");
});
