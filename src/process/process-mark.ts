import { readlinkSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { unlessCode } from "../errors/expected.js";
import { allProcesses, type ProcessEntry, processEntry, sendSignal, withDescendants } from "./process-table.js";

const SHELLS = /^-?(sh|bash|dash|zsh|fish|ksh|pwsh|env)$/;
const MATCHED_WORDS = 4;
const HIDDEN = ["ENOENT", "EACCES", "EPERM"];

/** Names a process in a way that fits in a file name. On Linux, a later one with the same number has another mark. */
export function processMark(pid: number = process.pid): string {
  return `${placeMark()}-${pid}-${entryOnLinux(pid)?.startTick ?? ""}`;
}

/** A process is `unseen` if it belongs to another machine, container or sandbox, or if `mark` is no mark. */
export function processState(mark: string): "running" | "ended" | "unseen" {
  const [place, pid = "", startTick] = mark.split("-");
  if (place !== placeMark() || !/^[1-9]\d{0,8}$/.test(pid)) return "unseen";
  if (!sendSignal(Number(pid), 0)) return "ended";
  const entry = entryOnLinux(Number(pid));
  return entry && (entry.isZombie || (startTick && entry.startTick !== startTick)) ? "ended" : "running";
}

export function hasEnded(mark: string): boolean {
  return processState(mark) === "ended";
}

export function pidOf(mark: string): number {
  return Number(mark.split("-")[1]);
}

/** A Mac changes its host name with the network, so it goes by the file that its first setup left. */
export function machineName(): string {
  const setup = process.platform === "darwin" && unlessCode(HIDDEN, () => statSync("/var/db/.AppleSetupDone"));
  return setup ? `mac ${setup.ino} ${setup.birthtimeMs}` : hostname();
}

/** The mark of the program that started this process, past any shell in between. */
export function starterMark(): string | undefined {
  let entry = processEntry(process.ppid);
  while (entry && entry.pid > 1 && SHELLS.test(entry.name)) entry = processEntry(entry.parent);
  return entry && entry.pid > 1 ? processMark(entry.pid) : undefined;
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
  if (words.length === 0) return undefined;
  const [asked, all] = [Date.parse(since), allProcesses()];
  const family = withDescendants(all, [pidOf(mark)]);
  const found = all.find(
    (each) =>
      family.has(each.parent) && each.began()[1] >= asked && words.every((word) => word.test(each.commandLine())),
  );
  return found && new Date(Math.max(asked, found.began()[0])).toISOString();
}

/** Elsewhere it would cost a process. */
function entryOnLinux(pid: number): ProcessEntry | undefined {
  return process.platform === "linux" ? processEntry(pid) : undefined;
}

let ownPlace: string | undefined;

/** Where process numbers mean the same. A sandbox or a container may have this machine's name, and numbers of its own. */
function placeMark(): string {
  if (ownPlace) return ownPlace;
  const namespace = process.platform === "linux" && unlessCode(HIDDEN, () => readlinkSync("/proc/self/ns/pid"));
  const place = `${process.platform} ${machineName()}${namespace ? `/${namespace.replace(/\D/g, "")}` : ""}`;
  ownPlace = Buffer.from(place)
    .reduce((hash, byte) => BigInt.asUintN(64, hash * 257n + BigInt(byte)), 0n)
    .toString(36);
  return ownPlace;
}
