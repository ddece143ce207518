import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";

// A coding agent starts its shells in sessions of their own, so a signal to its process group does not reach them.

/** Children inherit it, so on Linux even one whose parent has ended can be found. */
export const TREE_VARIABLE = "TASKKEEL_PROCESS_TREE";

/** What a command has started. `leader` leads a process group, and `tag` begins the value of `TREE_VARIABLE`. */
export class ProcessTree {
  readonly #leaders: readonly number[];
  readonly #tag: string;
  /** A process that the first signal has orphaned has to get the second too. */
  readonly #seen = new Set<number>();

  readonly #older: ReadonlySet<string>;

  /** `older` are the processes that were there before the command, from `processesNow`. They need no look. */
  constructor(leaders: readonly number[], tag: string, older: ReadonlySet<string> = new Set()) {
    this.#older = older;
    this.#leaders = leaders;
    this.#tag = tag;
  }

  /** Returns whether anything was still there to get the signal. */
  signal(how: NodeJS.Signals | 0): boolean {
    if (process.platform === "win32") {
      const living = this.#leaders.filter((pid) => send(pid, 0));
      if (how)
        for (const pid of living) spawnSync("taskkill", ["/T", "/F", "/PID", String(pid)], { windowsHide: true });
      return living.length > 0;
    }
    const all = process.platform === "linux" ? listFromProc(this.#tag, this.#older) : listFromPs();
    const members = new Set(
      all.flatMap(({ pid, group, isTagged }) =>
        isTagged || this.#leaders.includes(group) || this.#seen.has(pid) ? pid : [],
      ),
    );
    for (const member of members) for (const { pid, parent } of all) if (parent === member) members.add(pid);
    for (const leader of this.#leaders) send(-leader, how);
    for (const pid of members) {
      this.#seen.add(pid);
      if (!this.#leaders.includes(all.find((each) => each.pid === pid)?.group ?? 0)) send(pid, how);
    }
    return members.size > 0;
  }
}

interface Listed {
  pid: number;
  parent: number;
  group: number;
  isTagged?: boolean;
}

export function processesNow(): Set<string> {
  return new Set(existsSync("/proc/self") ? readdirSync("/proc").filter((name) => /^\d+$/.test(name)) : []);
}

function listFromProc(tag: string, older: ReadonlySet<string>): Listed[] {
  const read = (path: string): string => {
    try {
      return readFileSync(`/proc/${path}`, "latin1");
    } catch {
      return ""; // It has just ended, or is another user's.
    }
  };
  // A sandbox with process numbers of its own may still show the host's in /proc.
  if (Number.parseInt(read("self/stat"), 10) !== process.pid) return [];
  return [...processesNow()].flatMap((name) => {
    const [, parent, group] = (!older.has(name) && /.*\) [^Z] (\d+) (\d+)/s.exec(read(`${name}/stat`))) || [];
    if (!parent) return [];
    const isTagged = read(`${name}/environ`).includes(`${TREE_VARIABLE}=${tag}`);
    return { pid: Number(name), parent: Number(parent), group: Number(group), isTagged };
  });
}

function listFromPs(): Listed[] {
  const listing = execFileSync("ps", ["-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid="], { encoding: "utf8" });
  return [...listing.matchAll(/(\d+) +(\d+) +(\d+)/g)].map(([, pid, parent, group]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
  }));
}

function send(pid: number, how: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, how);
  } catch {
    return false; // It has ended.
  }
}
