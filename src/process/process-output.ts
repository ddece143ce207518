import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, fstatSync, openSync, readSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { treeSignaller } from "./kill-tree.js";

const KEPT_OUTPUT = 64 * 1024;

/**
 * What a program has printed by the time it exits. Whatever it has left in the background is neither awaited nor ended.
 * Only a program that outlasts `timeoutMs` is ended, with its children.
 */
export async function outputAtExit(program: string, args: string[], input: string, timeoutMs: number): Promise<string> {
  // A pipe would close when we exit, and a background job would die of its next write to it.
  const path = join(tmpdir(), `taskkeel-${crypto.randomUUID()}`);
  const file = openSync(path, "wx+", 0o600);
  let timer: NodeJS.Timeout | undefined;
  try {
    unlinkSync(path);
    const child = spawn(program, args, { stdio: ["pipe", file, "ignore"], detached: process.platform !== "win32" });
    child.stdin?.on("error", () => undefined).end(input);
    const signalTree = treeSignaller(child.pid ? [child.pid] : [], crypto.randomUUID());
    timer = setTimeout(() => signalTree("SIGKILL"), timeoutMs);
    await once(child, "exit");
    const output = Buffer.alloc(Math.min(fstatSync(file).size, KEPT_OUTPUT));
    return output.toString("utf8", 0, readSync(file, output, { position: 0 }));
  } finally {
    clearTimeout(timer);
    closeSync(file);
  }
}
