import { isRecord } from "../src/schema/fields.js";
import { type Connection, execute, type Program } from "./measure.js";

// Runs the hooks that a product's settings name, as Claude Code would. The same code serves every product.

type Hook =
  | { type: "command"; command: string; args?: string[] }
  | { type: "mcp_tool"; tool: string; input: Record<string, string> };

export type HookSettings = Record<string, { matcher?: string; hooks: Hook[] }[]>;
export type Payload = { hook_event_name: string; tool_name?: string; source?: string; trigger?: string };

export interface Installed extends Pick<Program, "cwd" | "env"> {
  hooks: HookSettings;
  /** Where `mcp_tool` hooks go. */
  server?: Connection;
}

/** Returns what the hooks add to the model's context. */
export async function fireHooks(installed: Installed, payload: Payload): Promise<string> {
  const subject = payload.tool_name ?? payload.source ?? payload.trigger ?? "";
  const matching = (installed.hooks[payload.hook_event_name] ?? [])
    .filter(({ matcher = "" }) => matches(matcher, subject))
    .flatMap(({ hooks }) => hooks);
  let context = "";
  // A hook that several groups name runs once.
  for (const hook of new Map(matching.map((each) => [JSON.stringify(each), each])).values()) {
    const answer = (await runHook(installed, hook, payload)).trim() || "{}";
    const output: { hookSpecificOutput?: { additionalContext?: string } } = JSON.parse(answer);
    context += output.hookSpecificOutput?.additionalContext ?? "";
  }
  return context;
}

/** A matcher is a list of whole names, unless it has other characters, which make it a regular expression. */
function matches(matcher: string, subject: string): boolean {
  if (matcher === "" || matcher === "*") return true;
  return /^[\w|]+$/.test(matcher) ? matcher.split("|").includes(subject) : new RegExp(matcher).test(subject);
}

async function runHook({ cwd, env, server }: Installed, hook: Hook, payload: Payload): Promise<string> {
  if (hook.type === "command") {
    const { command, args } = hook;
    const program = args ? { command, args } : { command: "sh", args: ["-c", command] };
    return execute({ ...program, cwd, env }, JSON.stringify(payload));
  }
  if (!server) throw new Error(`A hook calls the tool ${hook.tool}, but no server was started.`);
  const filled = Object.entries(hook.input).map(([key, template]) => [key, fill(template, payload)]);
  return server.call(hook.tool, Object.fromEntries(filled));
}

function fill(template: string, payload: Payload): string {
  return template.replace(/\$\{([\w.]+)\}/g, (_, path: string) => {
    const value = path.split(".").reduce<unknown>((part, key) => (isRecord(part) ? part[key] : undefined), payload);
    return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  });
}
