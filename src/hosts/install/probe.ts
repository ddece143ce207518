import { spawnSync } from "node:child_process";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { VERSION } from "../../version.js";
import { HOOK_TOOL } from "../hooks/adapter.js";
import { PROBE_KEY, type ProbeResult } from "../hooks/answer-hook.js";
import type { ProcessSpec } from "./process-spec.js";

// Starts the server and the hook just as the host's settings say, and asks each where it keeps its tasks.

const TIMEOUT_MS = 15_000;

export async function probeServer(host: string, launch: ProcessSpec): Promise<ProbeResult> {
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
    return JSON.parse(answer?.type === "text" ? answer.text : "") as ProbeResult;
  } catch (cause) {
    throw stderr ? new Error(errorLine(stderr), { cause }) : cause;
  } finally {
    await client.close();
  }
}

/** For a process that prints its answer and ends. */
export function probeProcess<Answer = ProbeResult>({ command, args, ...options }: ProcessSpec): Answer {
  const input = JSON.stringify({ [PROBE_KEY]: true });
  const ran = spawnSync(command, args, { ...options, input, encoding: "utf8", timeout: TIMEOUT_MS });
  if (ran.error || !ran.stdout) throw ran.error ?? new Error(errorLine(ran.stderr));
  return JSON.parse(ran.stdout) as Answer;
}

/** The one line of a crash that says what happened. */
function errorLine(stderr: string): string {
  return /^\w*Error\b.*/m.exec(stderr)?.[0] ?? stderr.trim().split("\n")[0] ?? "";
}
