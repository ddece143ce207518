import { existsSync } from "node:fs";
import type { Environment } from "../../config/locale.js";
import { isRecord } from "../../schema/fields.js";

export interface Command {
  command: string;
  args: string[];
}

/** A program as a host would start it. */
export interface ProcessSpec extends Command {
  cwd: string;
  env: Record<string, string>;
}

/** For an entry of a host's settings that has a `command`, and perhaps `args` and `env`. */
export function processSpecOf(entry: unknown, cwd: string, env: Environment): ProcessSpec | undefined {
  if (!isRecord(entry)) return undefined;
  const args = [entry.args ?? []].flat().map(String);
  return { command: String(entry.command), args, cwd, env: merged(env, entry.env) };
}

/** For one whose `command` is a line for the shell. */
export function shellProcessSpec(entry: unknown, cwd: string, env: Environment): ProcessSpec | undefined {
  const [command, flag] = process.platform === "win32" ? ["powershell", "-Command"] : ["/bin/sh", "-c"];
  return processSpecOf(isRecord(entry) && { command, args: [flag, entry.command] }, cwd, env);
}

export function serverProcessSpec({ node, cli, env: own }: LauncherConfig, cwd: string, env: Environment): ProcessSpec {
  // An upgrade may have moved that Node.
  return { command: existsSync(node) ? node : "node", args: [cli, "mcp"], cwd, env: merged(env, own) };
}

function merged(inherited: Environment, own: unknown): Record<string, string> {
  return Object.assign({}, inherited, own) as Record<string, string>;
}

/** How to start Taskkeel on this machine. */
export interface LauncherConfig {
  /** This Node and this package's command, by their full paths: a host's PATH may hold neither. */
  node: string;
  cli: string;
  /** `TASKKEEL_` variables that the hooks and the server must share. One that is left out stays as it is. */
  env: Record<string, string>;
}
