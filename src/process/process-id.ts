import { existsSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";

const PID_NAMESPACE = "/proc/self/ns/pid";

/** A sandbox or a container may have this machine's name, and numbers of its own for its processes. */
export function machine(): string {
  const hasNamespaces = process.platform === "linux" && existsSync(PID_NAMESPACE);
  return hostname() + (hasNamespaces ? `/${readlinkSync(PID_NAMESPACE).replace(/\D/g, "")}` : "");
}

export function thisProcess(): string {
  return `${machine()}:${process.pid}`;
}

/** It is false for a process that cannot be seen from here. */
export function hasEnded(id: string): boolean {
  const [, where, pid] = /^(.*):([1-9]\d*)$/.exec(id) ?? [];
  if (where !== machine()) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
