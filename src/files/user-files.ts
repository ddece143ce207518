import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { isRecord } from "../schema/fields.js";
import { rename } from "./rename.js";

// What belongs to the user and to no project. It goes by the home folder alone, since hosts keep other variables from
// their hooks.

/** A container's user may have none. */
export function userHome(): string | undefined {
  try {
    return homedir();
  } catch {
    return undefined;
  }
}

export function userConfigFile(home: string): string {
  return join(home, ".config", "taskkeel", "config.yaml");
}

export function userStatePath(home: string, ...names: string[]): string {
  return join(home, ".local", "state", "taskkeel", ...names);
}

/** These files are bookkeeping, so one that cannot be read counts as missing. */
export function readUserState(file: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(readFileSync(file, "utf8"));
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function writeUserState(file: string, value: object): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const staged = `${file}.${process.pid}`;
  writeFileSync(staged, `${JSON.stringify(value)}\n`, { mode: 0o600 });
  rename(staged, file);
}
