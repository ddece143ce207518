import { isRecord } from "../core/arguments/fields.js";
import type { Environment } from "../workspace/locale.js";
import type { Machine } from "./launcher.js";

/** A program as a host would start it. */
export interface Launch {
  command: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
}

/** For an entry of a host's settings that has a `command`, and perhaps `args` and `env`. */
export function launchOf(entry: unknown, cwd: string, env: Environment): Launch | undefined {
  if (!isRecord(entry)) return undefined;
  const args = [entry.args ?? []].flat().map(String);
  return { command: String(entry.command), args, cwd, env: merged(env, entry.env) };
}

/** For one whose `command` is a line for the shell. */
export function shellLaunch(entry: unknown, cwd: string, env: Environment): Launch | undefined {
  const [command, flag] = process.platform === "win32" ? ["powershell", "-Command"] : ["/bin/sh", "-c"];
  return launchOf(isRecord(entry) && { command, args: [flag, entry.command] }, cwd, env);
}

export function serverLaunch({ node, cli, env: own }: Machine, cwd: string, env: Environment): Launch {
  return { command: node, args: [cli, "mcp"], cwd, env: merged(env, own) };
}

function merged(inherited: Environment, own: unknown): Record<string, string> {
  return Object.assign({}, inherited, own) as Record<string, string>;
}
