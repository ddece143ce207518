import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Environment } from "../../config/locale.js";
import { replaceFile } from "../../files/replace-file.js";
import type { Caller } from "../../tools/rules/api.js";
import { paths } from "./paths.js";

// Qwen Code ignores the arguments that a hook rewrites, and tells a server only of the session that it began with. So
// the hook before each call of our tools notes the present session in a file, which is named for the host's process.

export function noteSession(env: Environment, session: string | undefined): void {
  const file = noteFile(env);
  if (!file || !session || readNote(file) === session) return;
  mkdirSync(dirname(file), { recursive: true });
  replaceFile(file, session);
}

export function forgetSession(env: Environment): void {
  const file = noteFile(env);
  if (file) rmSync(file, { force: true });
}

/** For a server that Qwen Code has started. */
export function notedCaller(env: Environment): Caller | undefined {
  const session = readNote(noteFile(env)) ?? env.QWEN_CODE_SESSION_ID;
  return session ? { session } : undefined;
}

function noteFile(env: Environment): string | undefined {
  const pid = Number(env.QWEN_CODE_LAUNCHER_PID);
  return pid ? join(paths.userFolder(env), "tmp", `taskkeel-session-${pid}`) : undefined;
}

function readNote(file: string | undefined): string | undefined {
  return file && existsSync(file) ? readFileSync(file, "utf8") : undefined;
}
