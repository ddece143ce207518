import { toJsonLines } from "../schema/json-lines.js";
import { Session } from "../session/session.js";
import type { TaskAddress } from "../store/contract/tasks.js";
import { decodeKey } from "../store/encoding.js";
import type { Transaction } from "../store/store.js";
import type { Runtime } from "../workspace/context.js";
import { TRAIL_FILE, trailSlug } from "./rules/entry.js";
import { withoutSavedPlans } from "./rules/saved-plan.js";

const TASKS_PER_TRANSACTION = 200;

export interface Erased {
  trails: number;
  /** Tasks that had taken a part of them along. */
  tasks: number;
}

/**
 * Erases a scope's trails, or only the one called `slug`, with every copy: in tasks and their notes, in sessions, in the
 * search index and in the activity log. If it is interrupted, running it again finishes the job.
 */
export async function eraseTrails(runtime: Runtime, slug?: string): Promise<Erased> {
  const { store, scope } = runtime;
  const stays = ({ session = "" }: { session?: string }): boolean => slug !== undefined && trailSlug(session) !== slug;

  const trails = (await store.transact(scope, (tx) => tx.listTrails())).filter(
    (each) => each.slug === (slug ?? each.slug),
  );
  const sessions: string[] = [];
  for (const trail of trails) {
    await store.transact(scope, async (tx) => {
      sessions.push(...(await tx.readTrail(trail.slug)).slice(0, 1).map(({ session }) => session));
      await tx.replaceTrail(trail.slug, []);
    });
  }

  // A session with the trail off has no trail, and may still hold a plan.
  await store.transact(scope, async (tx) => {
    const names = (await tx.listRecords()).flatMap(({ kind, name }) =>
      kind === "sessions" || kind === "memories" ? (decodeKey(name) ?? []) : [],
    );
    for (const id of new Set([...names, ...sessions].filter((session) => !stays({ session })))) {
      const session = await Session.load(tx, id);
      session.apply({ type: "trail_erased" });
      await session.save(tx, id);
    }
  });

  const addresses = await store.transact(scope, async (tx) => {
    const activity = await tx.readLog("activity");
    if (!activity.every(stays)) await tx.replaceLog("activity", activity.filter(stays));
    return tx.listTasks();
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
  await store.reindex(scope);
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
