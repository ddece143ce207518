import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

export const CLI = resolve("dist/taskkeel.cjs");

/** Only PATH, so that nothing such as NODE_EXTRA_CA_CERTS slows every start alike. */
const ENV = { PATH: process.env.PATH ?? "" };

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** The median in milliseconds, after a fifth as many runs to warm up. */
export async function time(runs: number, work: (run: number) => unknown): Promise<number> {
  const warmUp = Math.ceil(runs / 5);
  const times: number[] = [];
  for (let run = 0; run < warmUp + runs; run++) {
    const start = performance.now();
    await work(run);
    times.push(performance.now() - start);
  }
  return median(times.slice(warmUp));
}

export function execute(command: string, args: string[], input?: string, env: object = {}): string {
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    env: { ...ENV, ...env },
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (status !== 0 || stderr !== "") throw error ?? new Error(`${command} ${args.join(" ")}: ${stderr}`);
  return stdout;
}

export interface Connection {
  client: Client;
  pid: number;
  /** Throws if the tool refuses. */
  call(name: string, args: Record<string, unknown>): Promise<string>;
}

export async function connect(root: string, ...flags: string[]): Promise<Connection> {
  const client = new Client({ name: "bench", version: "1" });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI, "mcp", "--root", root, ...flags],
    env: ENV,
    stderr: "ignore",
  });
  await client.connect(transport);
  const call = async (name: string, args: Record<string, unknown>): Promise<string> => {
    const { content, isError } = await client.callTool({ name, arguments: args }, { timeout: 3_600_000 });
    const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
    if (isError) throw new Error(text);
    return text;
  };
  return { client, pid: transport.pid ?? 0, call };
}

export function residentMiB(pid: number): number {
  return Number(execute("ps", ["-o", "rss=", "-p", String(pid)])) / 1024;
}
