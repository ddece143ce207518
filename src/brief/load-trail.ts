import { holdsHome } from "../proof/snapshots.js";
import { activityIn, type LogEntry, mergeLogs } from "../session/rules/log.js";
import { isToolName } from "../tools/rules/api.js";
import { readChain, taskTrail } from "../trail/lookup.js";
import { openTaskOf } from "../trail/record.js";
import { entriesOf, isTrailEntry, trailSlug } from "../trail/rules/entry.js";
import type { Context } from "../workspace/context.js";
import type { Trail } from "./rules/trail-brief.js";

const LAST_CALLS = 4;
/** Of a long path outside the project, the end says the most. */
const DEEP_FOLDER = /(?<=^|\s)(?:\/[^\s/]+){4,}(?=\/[^\s/]+\/)/g;

/**
 * What a brief gives back: the caller's chain of sessions, what others did on its task, and the state of the files,
 * which costs up to three processes.
 */
export async function trailForBrief(context: Context): Promise<Trail> {
  const { tx, caller, session } = context;
  const { continues, cleared, trail: own } = session.state;
  const log = await readChain(tx, caller.session, continues);
  const slug = trailSlug((own ? caller.session : (continues ?? caller.session)) ?? "");
  let trail: Trail = { slug, entries: log.filter(isTrailEntry), lastCalls: lastCalls(log, context.root.project) };

  const task = cleared ? undefined : await openTaskOf(context);
  if (task) {
    const shared = await taskTrail(context, task);
    const entries = mergeLogs([trail.entries, shared.entries]);
    if (entries.length > trail.entries.length) trail = { ...trail, ...shared, entries };
  }
  return withWorkingState(context, trail);
}

/** The same for a model that still has what its host keeps through a compaction. */
export async function trailAfterCompaction(context: Context): Promise<Trail> {
  const compacted = { session: context.caller.session ?? "", keepsUserMessages: context.source?.keepsUserMessages };
  return { ...(await trailForBrief(context)), compacted };
}

export async function withWorkingState(
  context: Pick<Context, "code" | "config" | "withoutLock">,
  trail: Trail,
): Promise<Trail> {
  const { code, config } = context;
  const [first] = trail.entries;
  if (!first || !code || holdsHome(code) || config.trail === false) return trail;
  const { workingState } = await import("../git/working-state.js");
  const subjects = entriesOf(trail.entries, "commit").map(({ subject }) => subject);
  // Without an answer from git, the brief names the edits that the hooks saw.
  const git = await context.withoutLock("status", () => workingState(code, first.at, subjects).catch(() => undefined));
  return { ...trail, git };
}

/** The agent's calls since anyone last spoke. What those of Taskkeel's tools stored is in the brief already. */
function lastCalls(log: readonly LogEntry[], project?: string): string[] {
  const calls = activityIn(log.slice(log.findLastIndex(({ kind }) => kind === "message" || kind === "reply") + 1));
  const lines = calls.flatMap(({ action, tool, detail, worker }) =>
    action === "tool" && !worker && !isToolName(tool ?? "")
      ? `${tool} ${(project ? detail.replaceAll(`${project}/`, "") : detail).replace(DEEP_FOLDER, "…")}`
      : [],
  );
  return [...new Set(lines)].slice(-LAST_CALLS);
}
