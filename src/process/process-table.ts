import { readdirSync, readFileSync } from "node:fs";
import { uptime } from "node:os";
import { basename } from "node:path";
import { hasCode, unlessCode } from "../errors/expected.js";

// Linux shows its processes in /proc, and macOS and the BSDs through ps. Windows has no way that is quick enough.

export interface ProcessEntry {
  pid: number;
  parent: number;
  group: number;
  name: string;
  isZombie: boolean;
  /** On Linux, it tells this process from a later one with the same number. */
  startTick?: string;
  /** The process began within these two times. */
  began(): [earliest: number, latest: number];
  commandLine(): string;
  /** Empty where it cannot be read. */
  environment(): string;
}

/** Linux counts a process's start in hundredths of a second, whatever its timer. */
const TICK_MS = 10;
/** The process has just ended, is another user's, or is hidden by a sandbox. */
const OUT_OF_SIGHT = ["ENOENT", "ESRCH", "EACCES", "EPERM"];
const IS_LINUX = process.platform === "linux";

export function processEntry(pid: number): ProcessEntry | undefined {
  return IS_LINUX ? (hasOwnProc() ? fromProc(pid) : undefined) : processesFromPs("-p", String(pid))[0];
}

/** The living processes. Leaving out those that `processIds` listed earlier saves reading them. */
export function allProcesses(except?: ReadonlySet<number>): ProcessEntry[] {
  const all = IS_LINUX
    ? [...processIds()].flatMap((pid) => (except?.has(pid) ? [] : (fromProc(pid) ?? [])))
    : processesFromPs("-A");
  return all.filter(({ isZombie }) => !isZombie);
}

/** Empty where listing them would cost a process. */
export function processIds(): Set<number> {
  return new Set(IS_LINUX && hasOwnProc() ? readdirSync("/proc").map(Number).filter(Boolean) : []);
}

/** `pids`, and all that descends from them. */
export function withDescendants(all: readonly ProcessEntry[], pids: Iterable<number>): Set<number> {
  const members = new Set(pids);
  for (const member of members) for (const { pid, parent } of all) if (parent === member) members.add(pid);
  return members;
}

/** Returns whether the process exists. A negative number names a group. */
export function sendSignal(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch (error) {
    if (!hasCode(error, "ESRCH", "EPERM")) throw error;
    return hasCode(error, "EPERM");
  }
}

/** A sandbox with process numbers of its own may still show the host's in /proc. */
function hasOwnProc(): boolean {
  return Number.parseInt(readProc("self/stat"), 10) === process.pid;
}

function readProc(path: string): string {
  return unlessCode(OUT_OF_SIGHT, () => readFileSync(`/proc/${path}`, "utf8")) ?? "";
}

function fromProc(pid: number): ProcessEntry | undefined {
  const [, name = "", rest] = /\((.*)\) (.*)/s.exec(readProc(`${pid}/stat`)) ?? [];
  if (!rest) return undefined;
  const fields = rest.split(" ");
  return {
    pid,
    parent: Number(fields[1]),
    group: Number(fields[2]),
    name,
    isZombie: fields[0] === "Z",
    startTick: fields[19],
    began() {
      const earliest = Date.now() - uptime() * 1000 + Number(fields[19]) * TICK_MS;
      return [earliest, earliest + 2 * TICK_MS];
    },
    commandLine: () => readProc(`${pid}/cmdline`),
    environment: () => readProc(`${pid}/environ`),
  };
}

export function processesFromPs(...selection: string[]): ProcessEntry[] {
  if (process.platform === "win32") return [];
  const columns = ["pid", "ppid", "pgid", "state", "etime", "args"].flatMap((name) => ["-o", `${name}=`]);
  // Loaded by need: it would cost every hook process a millisecond or two.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { stdout } = spawnSync("ps", ["-ww", ...selection, ...columns], { encoding: "utf8", maxBuffer: Infinity });
  const now = Date.now();
  // There is no output where a sandbox forbids ps.
  return [...(stdout ?? "").matchAll(/^ *(\d+) +(\d+) +(\d+) +(\S+) +(?:(\d+)-)?([\d:]+) +(.*)/gm)].map(
    ([, pid, parent, group, state = "", days = "0", clock = "", commandLine = ""]) => {
      const seconds = Number(days) * 86_400 + clock.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
      return {
        pid: Number(pid),
        parent: Number(parent),
        group: Number(group),
        name: basename(commandLine.split(" ")[0] ?? ""),
        isZombie: state.startsWith("Z"),
        began: () => [now - seconds * 1000, now - seconds * 1000],
        commandLine: () => commandLine,
        environment: () => "",
      };
    },
  );
}
