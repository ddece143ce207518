import { checkoutExists, checkoutName, currentBranch } from "../git/checkout.js";
import { oneLine } from "../text/lines.js";
import { daysSince } from "../text/time.js";
import type { Context, Runtime } from "../workspace/context.js";
import type { Task } from "./rules/task.js";
import { withoutPasses } from "./rules/todo-list.js";

// All worktrees of a repository share their tasks, and each task belongs to one of them.

type Placed = Partial<Pick<Task, "slug" | "checkout">>;

/** A task that names no checkout is everyone's. */
export function belongsHere({ root }: Pick<Runtime, "root">, { checkout }: Placed): boolean {
  return !root.checkout || checkout === undefined || checkout === root.checkout.id;
}

/** Whether the task's worktree has been removed, so that nobody there will finish it. */
export function isOrphaned({ root }: Pick<Runtime, "root">, { checkout }: Placed): boolean {
  return checkout !== undefined && root.checkout !== undefined && !checkoutExists(root.checkout, checkout);
}

/** The task as touched now. A change from another checkout, such as one on the dashboard, leaves it where it is. */
export function touched(context: Pick<Context, "root" | "now">, task: Task): Task {
  const { checkout } = context.root;
  const here = checkout &&
    belongsHere(context, task) && { checkout: checkout.id, branch: currentBranch(checkout) ?? task.branch };
  return { ...task, ...here, updated_at: context.now };
}

/** The task as taken over by this checkout. What passed in another was not run on these files. */
export function adopted(context: Pick<Context, "root" | "now">, task: Task): Task {
  return touched(context, belongsHere(context, task) ? task : { ...withoutPasses(task), checkout: undefined });
}

/** What a model should know before it trusts a task: how old it is, and that the code may be other code now. */
export function stalenessLines(context: Pick<Context, "root" | "now" | "m">, task: Task): string[] {
  const { root, now, m } = context;
  const [age, idle] = [daysSince(task.created_at ?? task.updated_at, now), daysSince(task.updated_at, now)];
  const branch = root.checkout && currentBranch(root.checkout);
  const hasSwitched = branch && task.branch && branch !== task.branch;
  return [
    ...(age > 0 ? [m.brief.age(age, idle)] : []),
    ...(belongsHere(context, task)
      ? []
      : [m.brief.otherCheckout(m.checkoutName(oneLine(checkoutName(task.checkout ?? ""), 100)))]),
    ...(hasSwitched ? [m.brief.branchChanged(oneLine(task.branch ?? "", 100), oneLine(branch, 100))] : []),
  ];
}
