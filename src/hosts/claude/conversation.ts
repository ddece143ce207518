import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { TranscriptEvent, TranscriptFormat } from "../../events/transcript.js";
import { typedByUser } from "../hooks/injected-text.js";
import { firstLine, linesWith, readEvents, said, searchTail, type Untimed } from "../hooks/json-lines.js";
import { textOf } from "../hooks/tool-table.js";
import { paths } from "./paths.js";
import { type Call, callBefore, type FindCall, noticeEvents, resultEvents } from "./tool-events.js";
import { abortIn, blocksIn, INJECTIONS, type Line, promptIn, textIn } from "./transcript.js";

/** Claude Code cuts the name of a project's folder here, and adds a hash. */
const MAX_FOLDER_NAME = 200;

export const claudeTranscripts: TranscriptFormat = {
  read(file, from, withHooked = false) {
    const calls = new Map<string | undefined, Call>();
    let previous: string | undefined;
    const { events, end } = readEvents<Line>(file, from, (line, offset) => {
      if (line.isSidechain) return [];
      for (const block of blocksIn(line, "tool_use")) calls.set(block.id, { block, line });
      const findCall: FindCall = (id) => (id ? (calls.get(id) ?? callBefore(file, offset, id)) : undefined);
      const results = blocksIn(line, "tool_result");
      // Parallel calls and their results branch too, so those lines say nothing of a rewind.
      const mayBranch = line.type !== "assistant" && line.type !== "progress" && results.length === 0;
      const since = mayBranch && line.parentUuid !== previous ? withdrawnSince(file, line, offset) : undefined;
      previous = line.uuid ?? previous;
      const found: Untimed[] = [
        ...(since ? [{ type: "rewound" as const, since }] : []),
        ...results.flatMap((result) =>
          resultEvents(result, line.toolUseResult, findCall, withHooked || calls.has(result.tool_use_id)),
        ),
        ...messageEvents(line, findCall),
      ];
      const branch = line.gitBranch === "HEAD" ? undefined : line.gitBranch || undefined;
      return found.map((event) => ({ ...event, branch }));
    });
    return { events: withHooked ? withoutDequeued(events) : events.filter(({ isHooked }) => !isHooked), end };
  },

  head(file) {
    const { sessionId: session, cwd, isSidechain } = firstLine(file, (line: Line) => line.uuid && line.sessionId) ?? {};
    return session && !isSidechain ? { session, cwd } : undefined;
  },

  find(project, env) {
    const projects = join(paths.userFolder(env), "projects");
    const name = project.replace(/[^a-zA-Z0-9]/g, "-").slice(0, MAX_FOLDER_NAME);
    return (existsSync(projects) ? readdirSync(projects, { withFileTypes: true }) : [])
      .filter((entry) => entry.isDirectory() && entry.name.startsWith(name))
      .flatMap(({ name: folder }) =>
        readdirSync(join(projects, folder))
          .filter((each) => each.endsWith(".jsonl") && !each.startsWith("agent-"))
          .map((each) => join(projects, folder, each)),
      );
  },
};

/** `queue` says what was done with a message in the queue of those that were typed during a turn. */
type Queued<Event> = Event & { queue?: string };

/** Older versions keep such a message only as it entered the queue. That counts unless it is known to have left again. */
function withoutDequeued(events: Queued<TranscriptEvent>[]): TranscriptEvent[] {
  const later: string[] = [];
  const kept: TranscriptEvent[] = [];
  for (const { queue, ...event } of events.toReversed()) {
    const text = event.type === "prompt_submitted" ? event.text : undefined;
    const isLast = queue === "enqueue" && !later.some((each) => each.includes(text ?? ""));
    if (!queue || isLast) kept.push(event);
    if (text && queue !== "remove") later.push(text);
  }
  return kept.reverse();
}

function messageEvents(line: Line, findCall: FindCall): Queued<Untimed>[] {
  const { type, message } = line;
  const text = textIn(line);
  const abort = abortIn(line);
  if (abort) return [abort];
  if (type === "assistant") return message?.model === "<synthetic>" ? [] : said("model_replied", text);
  if (type === "queue-operation") {
    const queued = typedByUser(textOf(line.content), INJECTIONS);
    return queued && !queued.startsWith("/")
      ? [{ type: "prompt_submitted", text: queued, isHooked: true, queue: line.operation }]
      : [];
  }
  if (line.isCompactSummary) return said("summarized", withoutFrame(text));
  const typed = promptIn(line);
  return typed ? [{ type: "prompt_submitted", text: typed, isHooked: true }] : noticeEvents(text, findCall);
}

/** The host puts instructions for the model around a summary, and once kept the model's notes towards it too. */
function withoutFrame(summary: string): string {
  return summary
    .replace(/^This session is being continued.*\n+/, "")
    .replace(/^<system-reminder>.*?<\/system-reminder>\s*/s, "")
    .replace(/^(Analysis:\n.*?\n)?Summary:\n/s, "")
    .replace(
      /\n+(If you need specific details from before compaction|(Please c|C)ontinue the conversation from where).*$/s,
      "",
    );
}

/**
 * The time of the first prompt that the line at `offset` leaves behind. A rewind writes nothing, but the next line then
 * hangs from a parent that already has a prompt below it.
 */
function withdrawnSince(file: string, line: Line, offset: number): string | undefined {
  const parent = line.subtype === "compact_boundary" ? line.logicalParentUuid : line.parentUuid;
  if (parent === undefined) return undefined;
  const sinceParent = (lines: string[], isWhole: boolean): string[] | undefined => {
    if (parent === null) return isWhole ? lines : undefined;
    const index = lines.findLastIndex((text) => linesWith<Line>([text], parent)[0]?.uuid === parent);
    return index < 0 ? undefined : lines.slice(index + 1);
  };
  const between = linesWith<Line>(searchTail(file, sinceParent, offset) ?? [], '"uuid"');
  // A compaction keeps some lines and goes on from them, and a line that is written again is no new one.
  if (between.some(({ subtype, uuid }) => subtype === "compact_boundary" || uuid === line.uuid)) return undefined;

  const below = new Set<Line["parentUuid"]>([parent]);
  for (const each of between) {
    if (!each.uuid || !below.has(each.parentUuid)) continue;
    if (promptIn(each)) return each.timestamp;
    below.add(each.uuid);
  }
  return undefined;
}
