import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { treeSignaller } from "./kill-tree.js";

// A process that is killed outright cannot end its children. So it tells a second process of each, and that one ends
// them when the pipe between the two closes.

const GRACE_MS = 1000;

export interface Watchdog {
  pid?: number;
  /** What the tags of the watched commands begin with. */
  tag: string;
  /** Returns what to call once the command has ended. */
  watch(leader: number): () => void;
}

/** `command` has to call `runWatchdog` with its last argument. */
export function startWatchdog([program = "", ...args]: readonly string[]): Watchdog {
  const tag = crypto.randomUUID();
  const child = spawn(program, [...args, tag], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
    windowsHide: true,
  });
  child.unref();
  (child.stdin as Socket).on("error", () => undefined).unref();
  return {
    pid: child.pid,
    tag,
    watch(leader) {
      child.stdin.write(`${leader}\n`);
      return () => void child.stdin.write(`${-leader}\n`);
    },
  };
}

export async function runWatchdog(tag: string): Promise<void> {
  const leaders = new Set<number>();
  for await (const line of createInterface({ input: process.stdin })) {
    if (Number(line) > 0) leaders.add(Number(line));
    else leaders.delete(-Number(line));
  }
  const signalTree = treeSignaller([...leaders], tag);
  if (!signalTree("SIGTERM")) return;
  for (const due = Date.now() + GRACE_MS; Date.now() < due && signalTree(0); ) await setTimeout(50);
  signalTree("SIGKILL");
}
