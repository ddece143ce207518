import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { processMark } from "./process-mark.js";

// Linux shows its processes in /proc, and macOS and the BSDs through ps. Windows has no way that is quick enough.

const SHELLS = /^-?(sh|bash|dash|zsh|fish|ksh|pwsh|env)$/;
/** Linux counts a process's start in hundredths of a second, whatever its timer. */
const TICK_MS = 10;
const MATCHED_WORDS = 4;

interface Descendant {
  commandLine: string;
  startedAt: number;
  /** How much earlier than the truth `startedAt` may be. */
  slackMs: number;
}

/** The mark of the program that started this process, past any shell in between. */
export function starterMark(): string | undefined {
  if (process.platform === "win32") return undefined;
  try {
    for (let pid = process.ppid; pid > 1; ) {
      const { name, parent } = nameAndParent(pid);
      if (!SHELLS.test(name)) return processMark(pid);
      pid = parent;
    }
  } catch {
    // A sandbox may hide the processes outside it.
  }
  return undefined;
}

/**
 * When a process below the marked one began to run `command`, if that was after `since` and it still runs. A host wraps
 * and quotes a command, and `command` may be masked and cut, so only its first plain words are compared. Part of
 * a word is no match, or `ls` would be found in `tools`.
 */
export function commandStartedAt(mark: string, command: string, since: string): string | undefined {
  const words = [...command.matchAll(/([\p{L}\p{N}_./-]+)([*…]?)/gu)]
    .slice(0, MATCHED_WORDS)
    .map(
      ([, word = "", isCut]) =>
        new RegExp(`(?<!\\p{L})${word.replaceAll(".", "\\.")}${isCut ? "" : "(?!\\p{L})"}`, "u"),
    );
  if (words.length === 0 || process.platform === "win32") return undefined;
  const asked = Date.parse(since);
  const pid = Number(mark.split("-")[1]);
  const found = (process.platform === "linux" ? descendantsInProc(pid) : descendantsInPs(pid)).find(
    ({ commandLine, startedAt, slackMs }) =>
      startedAt + slackMs >= asked && words.every((word) => word.test(commandLine)),
  );
  return found && new Date(Math.max(asked, found.startedAt)).toISOString();
}

function nameAndParent(pid: number): { name: string; parent: number } {
  if (process.platform === "linux") {
    const [, name = "", parent] = /\((.*)\) \S (\d+)/s.exec(readFileSync(`/proc/${pid}/stat`, "latin1")) ?? [];
    return { name, parent: Number(parent) };
  }
  const [, parent, program = ""] = /(\d+) +(.*)/.exec(ps("-o", "ppid=", "-o", "comm=", "-p", String(pid))) ?? [];
  return { name: basename(program), parent: Number(parent) };
}

function descendantsInProc(pid: number): Descendant[] {
  const bootedAt = Date.now() - Number.parseFloat(whileAlive(() => readFileSync("/proc/uptime", "latin1"), "")) * 1000;
  const read = (path: string): string => whileAlive(() => readFileSync(`/proc/${path}`, "utf8"), "");
  const below = (parent: string): Descendant[] =>
    whileAlive(() => readdirSync(`/proc/${parent}/task`), [])
      .flatMap((thread) => read(`${parent}/task/${thread}/children`).match(/\d+/g) ?? [])
      .flatMap((child) => {
        const stat = read(`${child}/stat`);
        const ticks = Number(stat.slice(stat.lastIndexOf(")") + 2).split(" ")[19]);
        const own = {
          commandLine: read(`${child}/cmdline`),
          startedAt: bootedAt + ticks * TICK_MS,
          slackMs: 2 * TICK_MS,
        };
        return [own, ...below(child)];
      });
  return below(String(pid));
}

export function descendantsInPs(pid: number): Descendant[] {
  const listing = whileAlive(() => ps("-Aww", "-o", "pid=", "-o", "ppid=", "-o", "etime=", "-o", "args="), "");
  const rows = [...listing.matchAll(/^ *(\d+) +(\d+) +(?:(\d+)-)?([\d:]+) (.*)/gm)];
  const below = (parent: number): Descendant[] =>
    rows
      .filter((row) => Number(row[2]) === parent)
      .flatMap(([, child, , days = "0", clock = "", commandLine = ""]) => {
        const seconds = Number(days) * 86_400 + clock.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
        return [{ commandLine, startedAt: Date.now() - seconds * 1000, slackMs: 0 }, ...below(Number(child))];
      });
  return below(pid);
}

function ps(...args: string[]): string {
  return process.getBuiltinModule("node:child_process").execFileSync("ps", args, { encoding: "utf8", stdio: "pipe" });
}

/** A process may end while it is being looked at. */
function whileAlive<T>(look: () => T, otherwise: T): T {
  try {
    return look();
  } catch {
    return otherwise;
  }
}
