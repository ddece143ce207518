import { statSync } from "node:fs";
import { basename } from "node:path";
import { describeError } from "../errors/errors.js";
import type { Transcript, TranscriptEvent } from "../events/transcript.js";
import { invalid } from "../schema/fields.js";
import { dispatch } from "../session/dispatch.js";
import { type KnownSession, Session } from "../session/session.js";
import { logFault } from "../supervision/fault-log.js";
import { readableTask } from "../task/catch-up.js";
import { mayChange } from "../task/ownership.js";
import { isOpen } from "../task/rules/task.js";
import { joinLines, oneLine } from "../text/lines.js";
import type { Context } from "../workspace/context.js";
import { factsIn } from "./facts.js";
import { readTrail } from "./lookup.js";
import { recordFacts } from "./record.js";
import { entriesOf, type TimedFact } from "./rules/entry.js";
import { withoutRewound } from "./rules/rewind.js";

// No hook carries what an agent says between its calls, what the user types into a dialog, or a rewind. A transcript does.

/**
 * Records what the session's transcript has gained since the last look. The first look only notes where the file ends, so
 * nothing is taken from a time when the trail was off or has been erased. Returns a line for the model if a brief that it has
 * holds turns that were rewound, which a host may write down only after the compaction that follows.
 */
export async function followTranscript(context: Context, isOwn = true): Promise<string | undefined> {
  const { config, caller, source, session } = context;
  const known = session.state.transcript;
  const [host, file] = [source?.host ?? known?.host, source?.transcript ?? known?.file];
  if (caller.subagent || !caller.session || !host || !file) return undefined;
  if (config.trail === false) return void (await dispatch(context, { type: "transcript_read" }));
  const format = await source?.transcriptFormat?.(host);
  if (!format) return undefined;

  let read: Transcript;
  try {
    const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    // A transcript that is moved keeps its name. One with a new name goes on from the old one, as after a rewind in Codex.
    const from = known && (basename(known.file) === basename(file) ? known.offset : 0);
    read = from !== undefined && from < size ? format.read(file, from) : { events: [], end: size };
  } catch (error) {
    const fault = invalid((m) => m.transcriptUnreadable(describeError(error, m)));
    return void (await logFault(context, fault));
  }
  const rewound =
    session.state.compacted &&
    read.events.some(({ type }) => type === "summarized") &&
    read.events.find((event) => event.type === "rewound");
  const before = rewound ? entriesOf(await readTrail(context.tx, caller.session), "message") : [];
  const events = read.events.filter(({ isHooked }) => !isHooked);
  await recordTranscript(context, events);
  await dispatch(context, { type: "transcript_read", position: { host, file, offset: read.end } });
  const after = rewound ? await readTrail(context.tx, caller.session) : [];
  const withdrawn = before.find(({ at }) => !after.some((entry) => entry.kind === "message" && entry.at === at));
  const correction = withdrawn && context.m.trail.withdrawn(oneLine(withdrawn.text, 60));
  return joinLines(correction, isOwn && (await countBackgroundChecks(context, events))) || undefined;
}

/** A check that went on in the background counts now that its result is there. Returns what the model should hear. */
async function countBackgroundChecks(context: Context, events: readonly TranscriptEvent[]): Promise<string> {
  const lines: (string | undefined)[] = [];
  for (const event of events) {
    if (event.type !== "tool_finished" || event.tool.kind !== "shell") continue;
    const task = await readableTask(context);
    if (task && isOpen(task) && mayChange(context, task))
      lines.push(await (await import("../proof/evidence.js")).recordEvidence(context, task, event));
  }
  return joinLines(...lines);
}

/** A session that was killed had no hook for its last words. Returns it as it is now. */
export async function followOtherTranscript(context: Context, other: KnownSession): Promise<KnownSession> {
  const session = new Session(other.state);
  const source = { transcriptFormat: context.source?.transcriptFormat };
  await followTranscript({ ...context, caller: { session: other.id }, session, source, now: other.at }, false);
  await session.save(context.tx, other.id, other.at);
  return { ...other, state: session.state };
}

export async function recordTranscript(context: Context, events: readonly TranscriptEvent[]): Promise<void> {
  const { tx, caller } = context;
  const branch = events.findLast((event) => event.branch && event.branch !== "HEAD")?.branch;
  let facts: TimedFact[] = [];
  for (const event of events) {
    if (event.type === "rewound") {
      await recordFacts(context, facts, branch);
      facts = [];
      const id = caller.session ?? "";
      await tx.replaceSessionLog(id, withoutRewound(await tx.readSessionLog(id), event.since, event.at));
    } else {
      // The result of a call in the background comes after the call itself has been handled.
      const whole = event.type === "tool_finished" ? { ...event, tool: { ...event.tool, id: undefined } } : event;
      facts.push(...(await factsIn(context, whole)).map((fact) => ({ ...fact, at: event.at })));
    }
  }
  await recordFacts(context, facts, branch);
}
