import { spawnSync } from "node:child_process";
import { allProcesses, type ProcessEntry, sendSignal, withDescendants } from "./process-table.js";

// A coding agent starts its shells in sessions of their own, so a signal to its process group does not reach them.

/** Children inherit it, so on Linux even one whose parent has ended can be found. */
export const TREE_VARIABLE = "TASKKEEL_PROCESS_TREE";

/**
 * Returns a function that signals all that a command has started, and says whether anything was still there. `leaders`
 * lead process groups, and `tag` begins the value of `TREE_VARIABLE`. `older` are from `processIds`, and need no look.
 */
export function treeSignaller(
  leaders: readonly number[],
  tag: string,
  older?: ReadonlySet<number>,
): (how: NodeJS.Signals | 0) => boolean {
  // A process that the first signal has orphaned has to get the second too.
  const seen = new Set<number>();
  return (how) => {
    if (process.platform === "win32") {
      const living = leaders.filter((pid) => sendSignal(pid, 0));
      if (how)
        for (const pid of living) spawnSync("taskkill", ["/T", "/F", "/PID", String(pid)], { windowsHide: true });
      return living.length > 0;
    }
    const all = allProcesses(older);
    const inGroups = new Set(all.flatMap(({ pid, group }) => (leaders.includes(group) ? pid : [])));
    const isOwn = ({ pid, environment }: ProcessEntry): boolean =>
      inGroups.has(pid) || seen.has(pid) || environment().includes(`${TREE_VARIABLE}=${tag}`);
    const own = all.filter(isOwn).map(({ pid }) => pid);
    const members = withDescendants(all, own);
    for (const leader of leaders) sendSignal(-leader, how);
    for (const pid of members) {
      seen.add(pid);
      if (!inGroups.has(pid)) sendSignal(pid, how);
    }
    return members.size > 0;
  };
}
