import { readFileSync } from "node:fs";
import { hasEnded, machine } from "./process-id.js";

/** Names a process in a way that fits in a file name. On Linux, a later one with the same number has another mark. */
export function processMark(pid: number = process.pid): string {
  return `${machineMark()}-${pid}-${linuxStatus(pid)?.started ?? ""}`;
}

/** A process is `unseen` if it belongs to another machine, container or sandbox. */
export function processState(mark: string): "running" | "ended" | "unseen" {
  const [where, pid = "", started] = mark.split("-");
  if (where !== machineMark() || !/^[1-9]\d*$/.test(pid)) return "unseen";
  if (hasEnded(`${machine()}:${pid}`)) return "ended";
  const status = linuxStatus(Number(pid));
  return status && (status.isZombie || (started && status.started !== started)) ? "ended" : "running";
}

/** A host's name may be long, and may hold any character. */
function machineMark(): string {
  let hash = 0n;
  for (const byte of Buffer.from(`${process.platform} ${machine()}`))
    hash = BigInt.asUintN(64, hash * 257n + BigInt(byte));
  return hash.toString(36);
}

function linuxStatus(pid: number): { started?: string; isZombie: boolean } | undefined {
  if (process.platform !== "linux") return undefined;
  try {
    // A sandbox with process numbers of its own may still show the host's in /proc.
    if (Number.parseInt(readFileSync("/proc/self/stat", "latin1"), 10) !== process.pid) return undefined;
    const line = readFileSync(`/proc/${pid}/stat`, "latin1");
    const fields = line.slice(line.lastIndexOf(")") + 2).split(" ");
    return { started: fields[19], isZombie: fields[0] === "Z" };
  } catch {
    return undefined;
  }
}
