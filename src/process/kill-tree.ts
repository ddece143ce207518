import { spawnSync } from "node:child_process";
import { allProcesses, type ProcessEntry, sendSignal, withDescendants } from "./process-table.js";

// A coding agent starts its shells in sessions of their own, so a signal to its process group does not reach them.

/** Children inherit it, so on Linux even one whose parent has ended can be found. */
export const TREE_VARIABLE = "TASKKEEL_PROCESS_TREE";

/** What a command has started. `leader` leads a process group, and `tag` begins the value of `TREE_VARIABLE`. */
export class ProcessTree {
  readonly #leaders: readonly number[];
  readonly #tag: string;
  /** A process that the first signal has orphaned has to get the second too. */
  readonly #seen = new Set<number>();
  readonly #older: ReadonlySet<number>;

  /** `older` are the processes that were there before the command, from `processIds`. They need no look. */
  constructor(leaders: readonly number[], tag: string, older: ReadonlySet<number> = new Set()) {
    this.#older = older;
    this.#leaders = leaders;
    this.#tag = tag;
  }

  /** Returns whether anything was still there to get the signal. */
  signal(how: NodeJS.Signals | 0): boolean {
    if (process.platform === "win32") {
      const living = this.#leaders.filter((pid) => sendSignal(pid, 0));
      if (how)
        for (const pid of living) spawnSync("taskkill", ["/T", "/F", "/PID", String(pid)], { windowsHide: true });
      return living.length > 0;
    }
    const all = allProcesses(this.#older);
    const inGroups = new Set(all.flatMap(({ pid, group }) => (this.#leaders.includes(group) ? pid : [])));
    const isOwn = ({ pid, environment }: ProcessEntry): boolean =>
      inGroups.has(pid) || this.#seen.has(pid) || environment().includes(`${TREE_VARIABLE}=${this.#tag}`);
    const own = all.filter(isOwn).map(({ pid }) => pid);
    const members = withDescendants(all, own);
    for (const leader of this.#leaders) sendSignal(-leader, how);
    for (const pid of members) {
      this.#seen.add(pid);
      if (!inGroups.has(pid)) sendSignal(pid, how);
    }
    return members.size > 0;
  }
}
