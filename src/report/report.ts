import { earlierWork } from "../brief/earlier-work.js";
import { TaskkeelError } from "../errors/errors.js";
import { ignoring } from "../errors/expected.js";
import { branchCommits } from "../git/branch-commits.js";
import { skippedIn } from "../git/snapshots/left-out.js";
import { fromRaw } from "../git/snapshots/repository.js";
import { workingState } from "../git/working-state.js";
import { taskToReview } from "../proof/reviewed-task.js";
import { afterLookAtCode, dependsOnCode } from "../proof/rules/proof.js";
import { currentTree, holdsHome, repositoryOf } from "../proof/snapshots.js";
import { maskSecrets } from "../secrets/mask.js";
import { mergeLogs } from "../session/rules/log.js";
import { listSessions } from "../session/session.js";
import { belongsHere } from "../task/checkout.js";
import { readNotes } from "../task/read-notes.js";
import type { Task } from "../task/rules/task.js";
import { readChain, taskTrail } from "../trail/lookup.js";
import { branchOf } from "../trail/record.js";
import { entriesOf, isTrailEntry, type TrailEntry, trailSlug } from "../trail/rules/entry.js";
import type { Context } from "../workspace/context.js";
import { type ReportSource, renderReport } from "./rules/render.js";

/** On a topic branch it covers every session there. Otherwise it covers the caller's chain, or else the last one. */
export async function reportOnWork(context: Context, session: string | undefined): Promise<string> {
  const { tx, code } = context;
  const { onBranch } = await earlierWork(context);
  const isTopic =
    !session && code && (await context.withoutLock("topic", () => branchCommits(code, undefined))).isTopic;
  const chains = session
    ? (await listSessions(tx)).filter(({ id }) => id === session || trailSlug(id) === session)
    : onBranch.filter(({ state }, n) => (isTopic ? state.trail?.branch !== undefined : n === 0));
  const logs = await Promise.all(chains.map(({ id, state }) => readChain(tx, id, state.continues)));
  const trail = mergeLogs(logs).filter(isTrailEntry);

  const [own] = chains.flatMap(({ state }) => state.task ?? []);
  const last = session ? undefined : await taskToReview(context).catch(ignoring(TaskkeelError));
  const isHere = last && (!isTopic || last.branch === branchOf(context));
  const isLater = isHere && (isTopic || (last.updated_at ?? "") >= (trail[0]?.at ?? ""));
  const task = isLater ? last : own && (await tx.findTask(own));
  if (!task && trail.length === 0) throw new TaskkeelError("no_task", (m) => m.report.nothing);
  return reportOn(context, task, isTopic || !task ? trail : []);
}

/** It speaks of the code as it is now, even for an archived task, since that is what a reviewer gets. */
export async function reportOn(
  context: Context,
  task: Task | undefined,
  more: readonly TrailEntry[] = [],
): Promise<string> {
  const { code, m } = context;
  const trail = mergeLogs([more, task ? (await taskTrail(context, task)).entries : []]);
  const since = [trail[0]?.at, task?.created_at].filter(Boolean).sort()[0] ?? context.now;
  const isHere = code && !holdsHome(code) && (!task || belongsHere(context, task));
  const git =
    isHere &&
    (await context.withoutLock("git", () => Promise.all([branchCommits(code, since), workingState(code, since)])));
  const logged = entriesOf(trail, "commit").map(({ hash = "", subject }) => `${hash} ${subject}`);
  const commits = await maskAll(git ? git[0].commits : logged);
  const uncommitted = git ? [...git[1].uncommitted, ...git[1].deleted] : [];
  return renderReport(
    { notes: [], skipped: [], ...(task && (await taskPart(context, task))), trail, commits, uncommitted },
    m,
  );
}

async function taskPart(context: Context, stored: Task): Promise<Pick<ReportSource, "task" | "notes" | "skipped">> {
  const repository = repositoryOf(context, stored);
  const tree = dependsOnCode(stored) || stored.last_tree ? await currentTree(context, stored) : undefined;
  const seen = afterLookAtCode(stored, tree);

  // It is made to be published, and only the trail was masked when it was stored.
  const mask = async (text: string | undefined): Promise<string | undefined> => text && maskSecrets(text);
  const todos = await Promise.all(
    seen.todos.map(async (todo) => ({
      ...todo,
      content: await maskSecrets(todo.content),
      phase: await mask(todo.phase),
      check: await mask(todo.check),
      reason: await mask(todo.reason),
    })),
  );
  const task = { ...seen, todos, title: await maskSecrets(seen.title), rules: await maskAll(seen.rules) };
  const { design, note } = await readNotes(context, stored);
  const skipped = repository && tree ? skippedIn(repository, tree).map(fromRaw) : [];
  return { task, notes: await maskAll([design, note]), skipped };
}

function maskAll(texts: readonly string[]): Promise<string[]> {
  return Promise.all(texts.map((text) => maskSecrets(text)));
}
