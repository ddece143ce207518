import { continuedWork } from "../brief/earlier-work.js";
import type { NativeTodo } from "../events/agent-event.js";
import type { Transcript, TranscriptEvent } from "../events/transcript.js";
import { dispatch } from "../session/dispatch.js";
import { logActivity } from "../session/log.js";
import { callText } from "../session/rules/activity.js";
import { type LogEntry, mergeLogs } from "../session/rules/log.js";
import { Session } from "../session/session.js";
import { nextNativeList, startsNewList } from "../supervision/rules/native-todos.js";
import { isFinished } from "../task/rules/todo.js";
import { oneLine } from "../text/lines.js";
import type { Context } from "../workspace/context.js";
import { recordTranscript } from "./follow-transcript.js";
import { recordFacts } from "./record.js";
import { entriesOf, isTrailEntry, searchedText, type TimedFact } from "./rules/entry.js";
import { storedText } from "./rules/stored-text.js";

export interface FoundTranscript {
  host: string;
  /** The host's name for people. */
  title: string;
  file: string;
  session: string;
}

/** Of a session's calls, the activity keeps this many, which say what the agent was doing last. */
const LAST_CALLS = 20;
const MAX_TODOS_LENGTH = 4000;

/** Adds what a session's trail lacks of its whole transcript, with the transcript's times. Returns how many entries that was. */
export async function importTranscript(
  given: Context,
  { host, title, file, session: id }: FoundTranscript,
  { events, end }: Transcript,
): Promise<number> {
  const { tx } = given;
  const [first, last] = [events[0], events.at(-1)];
  if (!first || !last) return 0;
  const session = await Session.load(tx, id);
  const context = { ...given, caller: { session: id }, session, source: { title }, now: last.at };
  const before = await tx.readSessionLog(id);
  const at = [last.at, session.state.trail?.at ?? ""].sort().at(-1) ?? last.at;

  await tx.replaceSessionLog(id, []);
  await recordTranscript(context, events);
  if (!session.state.nativeTodos) await recordFacts(context, await unfinishedTodos(events));
  const calls = before.length > 0 ? [] : events.filter((each) => each.type === "tool_finished").slice(-LAST_CALLS);
  for (const { at: now, tool, outcome } of calls)
    await logActivity({ ...context, now }, { action: "tool", tool: tool.name, outcome, detail: callText(tool) });
  const read = await tx.readSessionLog(id);
  const added = missingFrom(before, read);
  await tx.replaceSessionLog(id, mergeLogs([before, added]));

  const [opening] = entriesOf(read.filter(isTrailEntry), "message");
  const continued = before.length === 0 && opening && (await continuedWork(context, opening.text, first.at));
  if (continued) await dispatch(context, { type: "continued", session: continued.work.id });
  await dispatch(context, { type: "transcript_read", position: { host, file, offset: end }, importedAt: given.now });
  await session.save(tx, id, at);
  return added.filter(isTrailEntry).length;
}

/** The host's todo list as it was last written, unless all of it is done. */
async function unfinishedTodos(events: readonly TranscriptEvent[]): Promise<TimedFact[]> {
  let [list, at]: [NativeTodo[], string] = [[], ""];
  for (const event of events)
    if (event.type === "tool_finished" && event.todos)
      [list, at] = [nextNativeList(startsNewList(list, event.todos) ? [] : list, event.todos), event.at];
  if (list.every(isFinished)) return [];
  const lines = list.map(({ status, content }) => `[${status}] ${oneLine(content)}`);
  return [{ kind: "todos", at, text: await storedText(lines.join("\n"), MAX_TODOS_LENGTH) }];
}

/** A hook and a transcript give one fact different times, so entries are told apart by what they say. */
function missingFrom(known: readonly LogEntry[], read: readonly LogEntry[]): LogEntry[] {
  const unmatched = new Map<string, number>();
  for (const key of known.map(keyOf)) unmatched.set(key, (unmatched.get(key) ?? 0) + 1);
  return read.filter((entry) => {
    const count = unmatched.get(keyOf(entry)) ?? 0;
    unmatched.set(keyOf(entry), count - 1);
    return count <= 0;
  });
}

function keyOf(entry: LogEntry): string {
  if ("text" in entry) return `${entry.kind} ${entry.text}`;
  if (entry.kind === "run") return `run ${entry.command}`;
  return `${entry.kind} ${isTrailEntry(entry) ? searchedText([entry]) : ""}`;
}
