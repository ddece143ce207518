import { mkdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { unlessCode } from "../errors/expected.js";
import { isRecord } from "../schema/fields.js";
import { jsonIn } from "../schema/json.js";
import { replaceFile } from "./replace-file.js";

// What belongs to the user and to no project. It goes by the home folder alone, since hosts keep other variables from
// their hooks.

/** A container's user may have none. */
export function userHome(): string | undefined {
  return unlessCode(["ERR_SYSTEM_ERROR"], homedir);
}

export function userConfigFile(home: string): string {
  return join(home, ".config", "taskkeel", "config.yaml");
}

export function userStatePath(home: string, ...names: string[]): string {
  return join(home, ".local", "state", "taskkeel", ...names);
}

/** These files are bookkeeping, so one that is damaged or out of reach counts as missing. */
export function readUserState(file: string): Record<string, unknown> | undefined {
  const text = unlessCode(["ENOENT", "ENOTDIR", "EISDIR", "EACCES", "EPERM"], () => readFileSync(file, "utf8"));
  const value = jsonIn(text ?? "");
  return isRecord(value) ? value : undefined;
}

export function writeUserState(file: string, value: object): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  replaceFile(file, `${JSON.stringify(value)}\n`, { mode: 0o600 });
}
