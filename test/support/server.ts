import { spawn } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { CLI } from "./run.js";

/** Starts `serve` or `demo` as a process on a free port unless one is given, for as long as the test runs. */
export async function startServer(args: string[], env: object = {}, cwd = tmpdir()) {
  const [command = "", ...flags] = args;
  const child = spawn(process.execPath, [CLI, command, "--port", "0", ...flags], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const stop = async () => {
    child.kill();
    await exited;
  };
  onTestFinished(stop);
  const output = createInterface({ input: child.stdout });
  const printed: string[] = [];
  output.on("line", (line) => printed.push(line));
  await once(output, "line");
  const address = /http\S+/.exec(printed[0] ?? "")?.[0] ?? "";
  const { origin, searchParams } = new URL(address);
  const url = `${origin}/`;
  // A token that the test chose is not printed, and is the test's to send.
  const token = searchParams.get("token") ?? "";
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};

  const request = async (path: string, init?: RequestInit) => {
    const response = await fetch(`${url}api/${path}`, { headers, ...init });
    const text = await response.text();
    return {
      status: response.status,
      body: response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : text,
    };
  };
  return {
    child,
    stop,
    /** As it was printed, for a browser. */
    address,
    url,
    token,
    headers,
    printed,
    request,
    get: async (path: string) => (await request(path)).body,
    post: (path: string, body: unknown) =>
      request(path, { method: "POST", body: typeof body === "string" ? body : JSON.stringify(body) }),
  };
}
