import { toJsonLines } from "../schema/json.js";
import { changeSession, listSessions } from "../session/session.js";
import type { TaskAddress } from "../store/contract/tasks.js";
import type { Transaction } from "../store/store.js";
import type { Runtime } from "../workspace/context.js";
import { TRAIL_FILE, trailSlug } from "./rules/entry.js";
import { withoutSavedPlans } from "./rules/saved-plan.js";

const TASKS_PER_TRANSACTION = 200;

interface Erased {
  trails: number;
  /** Tasks that had taken a part of them along. */
  tasks: number;
}

/**
 * Erases a scope's trails, or only the one called `slug`, with every copy: in tasks, in their notes and in the
 * search index. A session stays bound to its task. If it is interrupted, running it again finishes the job.
 */
export async function eraseTrails(runtime: Pick<Runtime, "store" | "scope">, slug?: string): Promise<Erased> {
  const { store, scope } = runtime;
  const stays = ({ session = "" }: { session?: string }): boolean => slug !== undefined && trailSlug(session) !== slug;

  const { trails, addresses } = await store.transact(scope, async (tx) => {
    const sessions = (await listSessions(tx)).filter(({ id }) => !stays({ session: id }));
    for (const session of sessions) {
      await tx.replaceSessionLog(session.id, []);
      await changeSession(tx, session, { type: "erased" });
    }
    return { trails: sessions.filter(({ state }) => state.trail), addresses: await tx.listTasks() };
  });
  let tasks = 0;
  for (let start = 0; start < addresses.length; start += TASKS_PER_TRANSACTION) {
    tasks += await store.transact(scope, async (tx) => {
      let changed = 0;
      for (const task of addresses.slice(start, start + TASKS_PER_TRANSACTION)) {
        const entries = await tx.readTaskTrail(task);
        const hadEntries = !entries.every(stays);
        if (hadEntries) await tx.writeFile(task, TRAIL_FILE, toJsonLines(entries.filter(stays)));
        if ((await erasePlans(tx, task, slug)) || hadEntries) changed++;
      }
      return changed;
    });
  }
  await store.index(scope).rebuild();
  return { trails: trails.length, tasks };
}

/** Takes approved plans out of the design note, its earlier texts and its checkpoints. Returns whether there were any. */
async function erasePlans(tx: Transaction, task: TaskAddress, slug: string | undefined): Promise<boolean> {
  let found = false;
  for (const [name, bytes] of await tx.readFolder(task)) {
    if (!/(^|\/)02_design\./.test(name)) continue;
    const [before, after] = [bytes.toString("latin1"), withoutSavedPlans(bytes.toString("latin1"), slug)];
    if (after !== before) await tx.writeFile(task, name, Buffer.from(after, "latin1"));
    found ||= after !== before;
  }
  return found;
}
