import { spawnSync } from "node:child_process";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { VERSION } from "../version.js";
import { PROBE_KEY, type Whereabouts } from "./answer-hook.js";
import { HOOK_TOOL } from "./host.js";
import type { Launch } from "./launch.js";
import type { HostName } from "./registry.js";

// Starts the server and the hook just as the host's settings say, and asks each where it keeps its tasks.

const TIMEOUT_MS = 15_000;

export async function probeServer(host: HostName, launch: Launch): Promise<Whereabouts> {
  const transport = new StdioClientTransport({ ...launch, stderr: "pipe" });
  let stderr = "";
  transport.stderr?.on("data", (chunk: Buffer) => {
    stderr += chunk.toString();
  });
  const client = new Client({ name: "taskkeel doctor", version: VERSION });
  try {
    await client.connect(transport, { timeout: TIMEOUT_MS });
    await client.listTools();
    const [answer] = (await client.callTool({ name: HOOK_TOOL, arguments: { host, [PROBE_KEY]: true } })).content;
    return JSON.parse(answer?.type === "text" ? answer.text : "") as Whereabouts;
  } catch (cause) {
    throw stderr ? new Error(gist(stderr), { cause }) : cause;
  } finally {
    await client.close();
  }
}

export function probeHook({ command, args, ...options }: Launch): Whereabouts {
  const input = JSON.stringify({ [PROBE_KEY]: true });
  const { error, stdout, stderr } = spawnSync(command, args, {
    ...options,
    input,
    encoding: "utf8",
    timeout: TIMEOUT_MS,
  });
  if (error || !stdout) throw error ?? new Error(gist(stderr));
  return JSON.parse(stdout) as Whereabouts;
}

/** The one line of a crash that says what happened. */
function gist(stderr: string): string {
  return /^\w*Error\b.*/m.exec(stderr)?.[0] ?? stderr.trim().split("\n")[0] ?? "";
}
