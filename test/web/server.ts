import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { CLI } from "../support/run.js";

/** Runs `serve` or `demo` until it is stopped or the test ends. */
export async function startServer(...args: string[]) {
  const child = spawn(process.execPath, [CLI, ...args], { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const stop = async () => {
    child.kill();
    await exited;
  };
  onTestFinished(stop);

  for await (const line of createInterface(child.stdout)) {
    const origin = /http:\/\/[\d.]+:\d+/.exec(line)?.[0];
    if (origin) return { url: `${origin}/`, stop };
  }
  throw new Error("The server ended without printing its URL.");
}
